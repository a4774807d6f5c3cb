"""The picture in docs/performance.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.measuring import Sample

_COLOURS = ("#2457d6", "#d9730d", "#7a7f8a")


def plot_curves(
    agents: Sequence[int], points: Mapping[str, Sequence[Sample]], work: str, path: Path
) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.8), dpi=130, layout="constrained")
    speed, latency = figure.subplots(1, 2)
    for (name, runs), colour in zip(points.items(), _COLOURS, strict=True):
        speed.plot(agents, [run.steps_per_second for run in runs], "o-", color=colour, label=name)
        latency.plot(agents, [run.p99_ms for run in runs], "o-", color=colour)
    speed.set(title="Steps a second", ylim=(0, None))
    latency.set(title="p99 of a step, in ms", yscale="log")
    for axes in (speed, latency):
        axes.set(xscale="log", xlabel=f"agents playing {work}")
        axes.set_xticks(agents, map(str, agents))
        axes.minorticks_off()
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    speed.legend(frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path)
