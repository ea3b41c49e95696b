"""What a photo costs in the app: `python benchmarks/photos_in_the_app.py [--pocket SITE]`. For Linux.

Without --pocket: the server's peak memory, when eight phones each send the largest picture that it takes.
With a built site: from choosing a 12-megapixel photo to seeing what was read, in Chromium. Processor time is
that of all the browser's processes, so it overstates the wait on an idle computer.
"""

import argparse
import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from PIL import Image
from playwright.sync_api import sync_playwright
from support.photo_check import upload
from support.photos import as_file, photo_of, played
from support.pocket_site import Host, PocketPhone, start_browser
from support.served import Served
from support.visitor import Visitor


def photo(seed: int, megapixels: float) -> bytes:
    _, layout, pages = played("4", seed, 25)
    return photo_of(layout, pages[0], seed=seed, megapixels=megapixels, turn=10, tilt=15, curl=1)


def on_the_server(folder: str) -> None:
    noise = Image.frombytes("L", (2400, 2400), Random(1).randbytes(2400**2))
    pictures = [photo(1, 5.9)] * 6 + [as_file(noise, "PPM"), as_file(Image.new("RGB", noise.size), "WEBP")]

    def send(picture: bytes) -> int:
        phone = Visitor(server.address)
        phone.connection.sock.settimeout(600)
        phone.connection.request(
            "POST", "/photo", picture, {"Cookie": phone.cookie, "X-CSRF-Token": phone.csrf}
        )
        return phone.connection.getresponse().status

    with Served(Path(folder, "data")) as server, ThreadPoolExecutor(len(pictures)) as phones:
        print("Answers:", *phones.map(send, pictures))
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
        print(f"Peak memory: {int(peak) * 1024 / 1e6:.0f} MB")
        print(f"Processor time, with its start: {seconds_of(server.process.pid):.1f} s")


def seconds_of(pid: int) -> float:
    """With all its descendants."""
    process = Path(f"/proc/{pid}")
    ticks = sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:15]))
    children = (child for file in process.glob("task/*/children") for child in file.read_text().split())
    return ticks / os.sysconf("SC_CLK_TCK") + sum(seconds_of(int(child)) for child in children)


def in_the_pocket(site: Path, profile: str) -> None:
    pictures = [photo(seed, 12) for seed in range(3)]
    with (
        sync_playwright() as playwright,
        Host(site) as host,
        start_browser(playwright, Path(profile)) as browser,
    ):
        phone = PocketPhone(browser, host.url).started()
        phone.wait_for_snapshot()
        phone.visit("/check")
        for picture in pictures:
            time.sleep(10)  # The app warms itself while the camera is open.
            clock, processor = time.monotonic(), seconds_of(os.getpid())
            upload(phone, picture)
            clock, processor = time.monotonic() - clock, seconds_of(os.getpid()) - processor
            assert phone.page.locator("#photo-foot").is_visible()
            print(f"{clock:.1f} s by the clock, {processor:.1f} s of processor time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--pocket", type=Path, metavar="SITE")
    site = parser.parse_args().pocket
    with TemporaryDirectory() as folder:
        in_the_pocket(site, folder) if site else on_the_server(folder)
