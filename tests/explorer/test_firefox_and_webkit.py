"""A whole game in Firefox and in WebKit, as Debian builds them. Each is spoken to in its own WebDriver protocol."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request

import pytest

from tests.helpers.browsers import find_browser, of_the_test_group

# Each of the perfect opponent's replies is its only best one.
_GAME = """(async () => {
  const until = async (ready) => { while (!ready()) await new Promise((resolve) => setTimeout(resolve, 20)); };
  const text = (id) => document.getElementById(id).textContent;
  await until(() => document.querySelector("#played button"));
  for (const cell of [1, 2, 4]) {
    document.querySelector(`.cell[data-cell="${cell}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await until(() => !text("turn").startsWith("O to move"));
  }
  document.getElementById("balloon").click();
  await until(() => document.querySelector("#stage[aria-busy=false]"));
  const scene = document.getElementById("scene");
  const inked = scene.getContext("2d").getImageData(0, 0, scene.width, scene.height).data.some(Boolean);
  return JSON.stringify([location.search + location.hash, text("turn"), text("outlook"), text("retry"), inked]);
})()"""


@contextlib.contextmanager
def serving(command, home):
    """Runs a browser or its driver, in a home of its own, and gives the local port that it listens on."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
    process = subprocess.Popen([part.format(port=port) for part in command], env=os.environ | {"HOME": home}, **quiet)
    try:
        deadline = time.monotonic() + 90
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None and time.monotonic() < deadline, "the browser did not start"
            time.sleep(0.1)
        yield port
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def in_firefox(address, home):
    program = find_browser("Firefox", ("firefox-esr", "firefox"))
    with serving([program, "--headless", "--no-remote", "--remote-debugging-port={port}"], home) as port:
        direct = socket.create_connection(("127.0.0.1", port), timeout=60)
        websocket = of_the_test_group("websocket")
        channel = websocket.create_connection(f"ws://127.0.0.1:{port}/session", socket=direct, suppress_origin=True)

        def ask(method, **parameters):
            channel.send(json.dumps({"id": 1, "method": method, "params": parameters}))
            return json.loads(channel.recv())["result"]

        with contextlib.closing(channel):
            ask("session.new", capabilities={})
            tab = {"context": ask("browsingContext.create", type="tab")["context"]}
            ask("browsingContext.navigate", **tab, url=address, wait="complete")
            return ask("script.evaluate", expression=_GAME, target=tab, awaitPromise=True)["result"]["value"]


def in_webkit(address, home):
    driver, screen = find_browser("WebKit driver", ("WebKitWebDriver",)), find_browser("xvfb-run", ("xvfb-run",))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving([screen, "--auto-servernum", driver, "--port={port}"], home) as port:

        def ask(path, **body):
            with direct.open(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode(), timeout=60) as answer:
                return json.load(answer)["value"]

        session = f"session/{ask('session', capabilities={})['sessionId']}"
        ask(f"{session}/url", url=address)
        return ask(f"{session}/execute/sync", script=f"return {_GAME}", args=[])


@pytest.mark.slow
@pytest.mark.parametrize("play", [in_firefox, in_webkit])
def test_a_whole_game(play, make, tmp_path):
    assert json.loads(play(make("flat").path.as_uri() + "?o=perfect", str(tmp_path))) == [
        "?o=perfect&layout=balloon#X1,O5,X2,O3,X4,O7",
        "Game over: O has won.",
        "O made 3–5–7.",
        "Try again from before X4",
        True,
    ]
