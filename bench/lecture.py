"""A class arrives within 30 s, then each visitor changes a control every 3 s while two studies run.

python -m bench.lecture [VISITORS] [SECONDS]

Each visitor opens a lesson at random. A slider's change also fetches its frames ahead, as pointing
at it does, and no visitor reuses a frame that a browser would have kept.
"""

import asyncio
import json
import random
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from statistics import median, quantiles

from bench.browsing import chromium, until, visitor
from bench.processes import serving, watching
from bench.replaying import Sent, arrive, new_visitor, recording, send
from components.lesson.controls import AnyControl, Choice, Ladder, Number, Seed, Slider, Ticks
from pages.learn.course import LESSONS
from pages.learn.frame.routes import MOST_AHEAD

ARRIVAL_SECONDS, PAUSE_SECONDS = 30, 3
CHANGEABLE = Slider | Ladder | Choice | Ticks | Number | Seed


@dataclass
class Waits:
    arrivals: list[float] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        return "; ".join(
            f"{len(waits):,} {name}: median {1000 * median(waits):.0f} ms, 95th percentile "
            f"{1000 * quantiles(waits, n=20)[-1]:.0f} ms"
            for name, waits in vars(self).items()
        )


def any_value(control: AnyControl, luck: random.Random) -> str:
    match control:
        case Slider() | Ladder():
            return control.write(luck.choice(control.stops))
        case Choice() | Ticks():
            return luck.choice(list(control.options))
        case Number():
            return f"{luck.uniform(control.low, control.high):.2f}"
    return str(luck.randrange(Seed.high))


async def attend(
    seed: int, recordings: list[list[Sent]], changes: int, pause: float, waits: Waits
) -> None:
    luck = random.Random(seed)
    lesson, requests = luck.choice(list(zip(LESSONS, recordings, strict=True)))
    asking = next(sent for sent in requests if sent.url.endswith("/frames"))
    values = {view: view.write(view.defaults) for view in lesson.views}
    controls = [(v, c) for v in lesson.views for c in v.controls if isinstance(c, CHANGEABLE)]
    await asyncio.sleep(luck.uniform(0, ARRIVAL_SECONDS) if pause else 0)
    async with AsyncExitStack() as stack:
        start, arriving = time.perf_counter(), await stack.enter_async_context(new_visitor())
        await arrive(arriving, requests)
        waits.arrivals.append(time.perf_counter() - start)
        # Chromium goes on with its latest connections, and leaves the others open.
        session = await stack.enter_async_context(new_visitor(arriving.cookie_jar))
        ahead = await stack.enter_async_context(asyncio.TaskGroup())
        for _ in range(changes):
            await asyncio.sleep(pause)
            view, control = luck.choice(controls)
            body = {"lesson": lesson.slug, "view": view.name, "values": values[view]}
            if isinstance(control, Slider | Ladder):
                stops = [control.write(stop) for stop in control.stops][:MOST_AHEAD]
                more = json.dumps(body | {"slider": control.name, "stops": stops})
                ahead.create_task(send(session, replace(asking, body=more)))
                await asyncio.sleep(0.2)  # from pointing to pressing
            values[view][control.name] = any_value(control, luck)
            wanted, start = replace(asking, body=json.dumps(body)), time.perf_counter()
            while (reply := await send(session, wanted)).startswith(b'{"waiting"'):
                await asyncio.sleep(0.4)
            assert reply.startswith(b'{"frame"'), reply
            waits.changes.append(time.perf_counter() - start)


async def alone(recordings: list[list[Sent]]) -> Waits:
    waits = Waits()
    for seed in range(100_000, 100_026):
        await attend(seed, recordings, 8, 0, waits)
    return waits


async def together(recordings: list[list[Sent]], visitors: int, seconds: int) -> Waits:
    waits, changes = Waits(), seconds // PAUSE_SECONDS
    visits = (attend(seed, recordings, changes, PAUSE_SECONDS, waits) for seed in range(visitors))
    errors = [error for error in await asyncio.gather(*visits, return_exceptions=True) if error]
    print(f"{len(errors)} visitors met an error", *{repr(error)[:200] for error in errors})
    return waits


def main(visitors: int = 300, seconds: int = 120) -> None:
    with serving() as server:
        server.wait_until_idle()
        recordings, studies = [], []
        with chromium() as browser:
            for lesson in LESSONS:
                with recording(page := visitor(browser, server.url)) as sent:
                    page.goto(lesson.path)
                    until(page, ".lesson:not(:has(.stage:not([data-drawn])))")
                recordings.append(sent)
                page.context.close()
        print("Alone:", asyncio.run(alone(recordings)))
        with chromium() as browser:
            for example in ("lipophilicity", "a3"):
                page = visitor(browser, server.url)
                page.goto(f"/evaluate?source=example:{example}&repeats=10")
                page.locator("#evaluate-run").click()
                until(page, "#study-stop")
                studies.append((page.url, page.context.cookies()))
        with watching(server.pid) as usage:
            print("Together:", asyncio.run(together(recordings, visitors, seconds)))
        with chromium() as browser:
            for url, cookies in studies:
                page = visitor(browser, server.url)
                page.context.add_cookies(cookies)  # type: ignore[arg-type]
                page.goto(url)
                until(page, "#study-progress > *, .findings")
                print("A study ran throughout:", page.locator("#study-stop").is_visible())
        print(f"Peak memory {usage.peak_gb:.1f} GB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
