"""Each slider of each lesson, from input to paint, beside `Plotly.react` alone on the same figures.

python -m bench.drag [LESSON...]

A cold drag starts before anything has been fetched ahead. A warm one follows a pause on the slider.
"""

import sys
import time
from statistics import median

from bench.browsing import chromium, until, visitor
from bench.processes import serving
from pages.learn.course import LESSONS

DRAG = """async (stage) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const react = Plotly.react, results = [];
  stage.scrollIntoView({ behavior: "instant" });
  for (const input of stage.querySelectorAll("input[type=range]")) {
    const start = input.value, [low, step, high] = [input.min, input.step, input.max].map(Number);
    const length = Math.round((high - low) / step) + 1;
    const stops = Array.from({ length }, (_, n) => low + n * step)
      .sort((a, b) => Math.abs(a - start) - Math.abs(b - start)).slice(1, 13).sort((a, b) => a - b);
    const move = async (value) => {
      const calls = [];
      Plotly.react = (...given) => (calls.push(given), react(...given));
      await painted();
      const began = performance.now();
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      while (stage.ariaBusy === "true") await pause(0);
      await painted();
      const took = performance.now() - began;
      Plotly.react = react;
      return [took, calls];
    };
    const cold = (await move(stops[0]))[0];
    input.dispatchEvent(new Event("focus"));
    await pause(1200);
    const warm = [], alone = [], shown = new Map();
    const draw = async (calls) => {
      const copies = calls.map(([plot, data, layout, config]) => (
        [plot, data.map((trace) => ({ ...trace })), structuredClone(layout), config]
      ));
      await painted();
      const began = performance.now();
      for (const copy of copies) react(...copy);
      await painted();
      return performance.now() - began;
    };
    for (const stop of [...stops.slice(1), ...stops.toReversed().slice(1)]) {
      const [took, calls] = await move(stop);
      // Back, and the same step again without Heldout, so that both meet the same machine.
      if (calls.length && calls.every(([plot]) => shown.has(plot))) {
        await draw(calls.map(([plot]) => shown.get(plot)));
        alone.push(await draw(calls));
        warm.push(took);
      }
      for (const call of calls) shown.set(call[0], call);
    }
    await move(start);
    results.push([input.closest("[data-control]").dataset.control, cold, warm, alone]);
  }
  return results;
}"""


def main(*slugs: str) -> None:
    ratios: dict[str, list[float]] = {"simulated": [], "examples": []}
    colds, warms, loads = [], [], []
    with serving() as server, chromium() as browser:
        print(f"Start {server.seconds_to_start:.1f} s, warm {server.wait_until_idle():.0f} s")
        for lesson in (each for each in LESSONS if each.slug in slugs or not slugs):
            page, start = visitor(browser, server.url), time.perf_counter()
            page.goto(lesson.path)
            until(page, ".stage[data-drawn]")
            loads.append(time.perf_counter() - start)
            until(page, ".lesson:not(:has(.stage:not([data-drawn])))")
            for view, stage in zip(lesson.views, page.locator(".stage").all(), strict=True):
                for slider, cold, warm, alone in stage.evaluate(DRAG):
                    ratio = median(warm) / median(alone)
                    ratios["examples" if view.needs else "simulated"].append(ratio)
                    colds.append(cold)
                    warms.append(median(warm))
                    name = f"{lesson.slug}/{view.name}/{slider}"
                    print(f"{name:48}{median(warm):4.0f} ms {ratio:.2f} times, cold {cold:.0f} ms")
            page.context.close()
    for kind, found in ratios.items():
        if found:
            print(f"{len(found)} {kind}: median {median(found):.2f} times, worst {max(found):.2f}")
    print(f"Warm step: median {median(warms):.0f} ms, worst {max(warms):.0f} ms")
    print(f"Cold step: median {median(colds):.0f} ms, worst {max(colds):.0f} ms")
    print(f"First load, empty cache: median {median(loads):.2f} s, worst {max(loads):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
