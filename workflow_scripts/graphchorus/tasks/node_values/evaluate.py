"""Measuring every method's numbers on one split, in the user's unit."""

from itertools import product

from graphchorus.evaluation.details import value_details
from graphchorus.evaluation.names import is_error
from graphchorus.evaluation.noise import Noise, sampling_noise
from graphchorus.evaluation.values import value_estimate
from graphchorus.graph.value_scale import ValueScale
from graphchorus.steps.step import Inputs, Outputs
from graphchorus.tasks.nodes.evaluate import EvaluateLabels


class EvaluateValues(EvaluateLabels):
    def run(self, inputs: Inputs) -> Outputs:
        truth, estimates, of_tested = inputs.load(self.truth), {}, {}
        scale, tested = ValueScale(*truth["scale"]), truth["test_nodes"]
        parts = [part for part in ("valid", "test") if len(truth[f"{part}_nodes"])]
        for method in self.methods:
            predicted = scale.restored(inputs.load(self.scores[method])["scores"][:, 0])
            of_tested[method] = predicted[tested]
            for metric, part in product(self.metrics, parts):
                own = truth[f"{part}_values"], predicted[truth[f"{part}_nodes"]]
                estimates[method, part, metric] = value_estimate(metric, *own)

        def noise(metric: str) -> Noise:
            # Its floor is meant for scores of about 1.
            unit = (truth["test_values"].std() or 1) if is_error(metric) else 1
            own = (estimates[method, "test", metric].influence / unit for method in self.methods)
            found = sampling_noise(own, tested)
            return found._replace(variances=found.variances * unit**2)

        skewed = "The labels are skewed, so they are learned on a logarithmic scale."
        measured = {
            "rows": [(*key, estimate.value) for key, estimate in estimates.items()],
            "noise": {metric: noise(metric) for metric in self.metrics},
            "details": value_details(truth["test_values"], of_tested),
        }
        split = {"tested": len(tested), "unit": "node", "notes": [skewed] if scale.knee else []}
        return {self.measured: measured | self.fitting_notes(inputs) | split}
