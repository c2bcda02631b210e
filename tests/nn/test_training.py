import copy

import numpy as np
import pytest
import torch
from torch import nn
from torch.testing import assert_close

from graphchorus.nn.training import repeatable, train


@pytest.fixture
def model():
    with repeatable(np.random.default_rng(0)):
        return nn.Sequential(nn.Linear(4, 3), nn.Tanh(), nn.Linear(3, 1))


BATCHES = torch.linspace(-1, 1, 60).reshape(3, 5, 4)


def losses_of(model):
    return lambda: ((model(x) - 1).square().mean() for x in BATCHES)


def test_steps_are_those_of_torchs_adam(model):
    twin = copy.deepcopy(model)
    groups = [
        {"params": twin[0].parameters(), "weight_decay": 0.1},
        {"params": twin[2].parameters()},
    ]
    optimiser = torch.optim.Adam(groups, lr=0.05)
    expected = []
    for _ in range(4):
        for loss in losses_of(twin)():
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            expected.append(loss.item())

    first = list(model[0].parameters())
    curves = train(
        model, losses_of(model), epochs=4, learning_rate=0.05, weight_decay=0.1, decayed=first
    )
    assert_close(model.state_dict(), twin.state_dict())
    assert curves == {"train_loss": pytest.approx(np.reshape(expected, (4, 3)).mean(axis=1), 1e-4)}


def test_a_parameter_outside_the_loss_is_left_alone(model):
    model.spare = nn.Parameter(torch.ones(2))
    train(
        model, losses_of(model), epochs=2, learning_rate=0.1, weight_decay=1, decayed=[model.spare]
    )
    assert model.spare.tolist() == [1, 1]


def test_early_stopping_restores_the_best_epoch_and_later_errors_break_ties(model):
    errors = iter([(3, 0), (1, 5), (1, 4), (1, 4), (2, 0), (0, 0)])
    states = []

    def validate():
        states.append(copy.deepcopy(model.state_dict()))
        return dict(zip(["error", "loss"], next(errors), strict=True))

    curves = train(model, losses_of(model), validate, epochs=9, learning_rate=0.1, patience=2)
    assert curves["error"] == [3, 1, 1, 1, 2]
    assert len(curves["train_loss"]) == 5
    assert_close(model.state_dict(), states[2], rtol=0, atol=0)


def test_only_training_runs_in_training_mode_and_with_gradients(model):
    modes = []
    model.register_forward_hook(lambda m, *_: modes.append((m.training, torch.is_grad_enabled())))
    x = BATCHES[0]
    train(
        model,
        lambda: [model(x).sum()],
        lambda: {"error": float(model(x).sum())},
        epochs=2,
        learning_rate=0.1,
    )
    assert modes == [(True, True), (False, False)] * 2
    assert not model.training


def test_the_generator_alone_decides_torchs_draws():
    def draw(seed):
        with repeatable(np.random.default_rng(seed)):
            return torch.rand(3).tolist()

    assert draw(0) == draw(0) != draw(1)


def test_the_callers_random_state_and_threads_survive_even_an_error():
    threads, state = torch.get_num_threads(), torch.get_rng_state()

    def fail():
        with repeatable(np.random.default_rng(0)):
            raise RuntimeError(f"{torch.get_num_threads()} thread drew {torch.rand(1)}")

    torch.set_num_threads(2)
    with pytest.raises(RuntimeError, match="1 thread"):
        fail()
    found = torch.get_num_threads()
    torch.set_num_threads(threads)
    assert found == 2
    assert torch.equal(torch.get_rng_state(), state)


def test_a_sparse_gradient_moves_its_own_rows_as_a_dense_one_would_and_no_others():
    rows, start = torch.tensor([3, 1, 3]), torch.arange(10.0).reshape(5, 2)
    lazy, dense = (
        nn.Embedding.from_pretrained(start.clone(), False, sparse=s) for s in (True, False)
    )
    for model in (lazy, dense):
        train(model, lambda m=model: [m(rows).sum()], epochs=5, learning_rate=0.1, weight_decay=0.5)
    assert_close(lazy.weight[rows], dense.weight[rows])
    assert torch.equal(lazy.weight[::2], start[::2])
    assert not torch.equal(dense.weight[::2], start[::2])
