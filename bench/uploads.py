"""Many visitors upload different files of ESOL's size at once, and run the default study.

python -m bench.uploads [VISITORS]
"""

import asyncio
import json
import random
import re
import sys
import time
from base64 import b64encode
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.examples import example_file
from app.store.saved_study import load
from bench.browsing import chromium, until, upload, visitor
from bench.processes import serving, watching
from bench.replaying import Sent, new_visitor, recording, send

ROWS = 1128
RECORDED = 1_000_000  # the seed of the file that Chromium uploads
ID = re.compile(r"(?<=source=)[0-9a-f]{32}|(?<=study/)[0-9a-f]{32}")


def table(seed: int) -> bytes:
    header, *rows = example_file("lipophilicity").content.splitlines()
    return b"\n".join([header, *random.Random(seed).sample(rows, ROWS)])


@dataclass(frozen=True)
class Script:
    """What one browser sent, and the ids that it was given."""

    url: str
    requests: list[Sent]
    source: str
    study: str

    def call(self, marker: str) -> Sent:
        return next(sent for sent in self.requests if marker in (sent.body or ""))


async def follow(script: Script, seed: int, everyone: asyncio.Barrier) -> tuple[float, int, float]:
    """Seconds to first scores, repeats done when all have theirs, and seconds to the end."""
    swaps = {b64encode(table(RECORDED)).decode(): b64encode(table(seed)).decode()}
    async with new_visitor() as session:

        async def call(marker: str) -> str:
            sent = script.call(marker)
            body = sent.body or ""
            for old, new in swaps.items():
                body = body.replace(old, new)
            reply = await send(session, replace(sent, body=body))
            return json.dumps(json.loads(reply or "{}"))

        async def poll(marker: str, wanted: str, pause: float) -> None:
            while wanted not in (reply := await call(marker)):
                assert "callout danger" not in reply or "finding" in reply, reply[:500]
                await asyncio.sleep(pause)

        await send(session, script.requests[0])
        start = time.perf_counter()
        swaps[script.source] = ID.findall(await call(";base64,"))[0]
        await poll('"output":"..evaluate-data.children', "rows read", 0.5)
        swaps[script.study] = ID.findall(await call('"changedPropIds":["evaluate-start.data"]'))[0]
        await poll('"output":"..study-progress', "verdict", 0.9)
        first = time.perf_counter() - start
        await everyone.wait()
        saved = Sent(f"{script.url}/study-files/{swaps[script.study]}/study.heldout", {}, None)
        repeats = 1 + max(run.repeat for run in load(await send(session, saved)).study.runs)
        await poll('"output":"..study-progress', "findings", 3)
        assert not load(await send(session, saved)).study.skipped[1:]  # only the temporal split
        return first, repeats, time.perf_counter() - start


async def together(script: Script, visitors: int) -> None:
    everyone = asyncio.Barrier(visitors)
    results = await asyncio.gather(*(follow(script, seed, everyone) for seed in range(visitors)))
    firsts, repeats, ends = zip(*results, strict=True)
    print(f"First scores after {min(firsts):.0f} to {max(firsts):.0f} s")
    print(f"Studies with a later repeat by then: {sum(count > 1 for count in repeats)}")
    print(f"All {visitors} finished, after {min(ends):.0f} to {max(ends):.0f} s")


def main(visitors: int = 30) -> None:
    with serving(HELDOUT_WARM_UP="0") as server:
        with chromium() as browser, TemporaryDirectory() as folder:
            (file := Path(folder, "table.csv")).write_bytes(table(RECORDED))
            with recording(page := visitor(browser, server.url)) as sent:
                page.goto("/evaluate")
                upload(page, str(file))
                [source] = ID.findall(page.url)
                page.locator("#evaluate-run").click()
                until(page, ".verdict")
            script = Script(server.url, sent, source, *ID.findall(page.url))
            page.locator("#study-stop").click()
            server.wait_until_idle()
        with watching(server.pid) as usage:
            asyncio.run(together(script, visitors))
        print(f"Peak memory {usage.peak_gb:.1f} GB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
