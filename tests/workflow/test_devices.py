"""Which GPUs count as working, and who gets one."""

import pytest

import graphchorus
from graphchorus.workflow import devices
from tests.pretend_gpus import NO_KERNELS, pretend_gpus, trials


def forget():
    devices.local_gpus.cache_clear()
    devices._faults.cache_clear()
    devices._visible.cache_clear()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Start anew, as a run does, on a machine with such GPUs."""

    def start(*faults, **settings):
        forget()
        for name, value in pretend_gpus(tmp_path, faults, **settings).items():
            monkeypatch.setenv(name, value)

    yield start
    forget()


def test_a_gpu_that_torch_finds_and_cannot_run_on_is_not_used(machine, monkeypatch, capsys):
    machine(NO_KERNELS, "")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    assert devices.local_gpus() == ("1",)
    assert capsys.readouterr().err == f"GPU 0 is not used: {NO_KERNELS}\n"
    machine(NO_KERNELS)
    assert devices.local_gpus() == ()


@pytest.mark.parametrize(("visible", "gpus"), [("", ()), ("-1", ()), ("1, -1, 0", ("1",))])
def test_hidden_gpus_are_not_even_tried(machine, tmp_path, monkeypatch, visible, gpus):
    machine("", "")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert devices.local_gpus() == gpus == tuple(trials(tmp_path))


def test_gpus_are_tried_again_only_with_another_driver_or_torch(machine, tmp_path, monkeypatch):
    def tried(**settings):
        machine("", NO_KERNELS, **settings)
        assert devices.local_gpus() == ("0",)
        return trials(tmp_path) == ["0", "1"]

    assert [tried(), tried(), tried(driver="590.2"), tried()] == [True, False, True, False]
    monkeypatch.setattr(devices.metadata, "version", lambda name: "99")
    assert tried()


def test_a_gpu_that_was_full_is_used_once_it_is_free(machine):
    machine("CUDA error: out of memory")
    assert devices.local_gpus() == ()
    machine("")
    assert devices.local_gpus() == ("0",)


def test_the_real_torch_is_refused_with_its_reason_on_a_gpu_that_is_not_there():
    fault = devices._try("99")
    assert "CUDA" in fault or "NVIDIA" in fault


@pytest.mark.parametrize(
    ("device", "epochs", "taken"),
    [("auto", 5, "cpu"), ("auto", 10**6, "cuda"), ("cuda", 5, "cuda"), ("cpu", 10**6, "cpu")],
)
def test_the_library_takes_a_gpu_for_long_work(machine, monkeypatch, device, epochs, taken):
    machine("")

    def stop(self, graph, labels, context):
        raise InterruptedError(context.device)

    monkeypatch.setattr("graphchorus.methods.classifiers.gcn.GCN.classify", stop)
    graph = graphchorus.read_graph(builtin="planted")
    with pytest.raises(InterruptedError, match=taken):
        graphchorus.classify(graph, "gcn", device=device, epochs=epochs, patience=epochs)
