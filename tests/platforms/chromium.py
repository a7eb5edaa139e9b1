"""Drives a headless Chromium over its DevTools pipe, with a folder served on loopback."""
import fcntl
import functools
import http.server
import json
import os
import select
import signal
import subprocess
import threading
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--disable-background-timer-throttling", "--remote-debugging-pipe"]

# Only a test that hangs comes near this.
PATIENCE_SECONDS = 120


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # A page needs these two to have threads.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *args: Any) -> None:
        pass


def serve(folder: Path) -> str:
    """Serves the folder until the program ends, and returns its origin, which is a new one."""
    handler = functools.partial(Handler, directory=str(folder))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class Chromium:
    def __init__(self, profile: Path) -> None:
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()

        def connect() -> None:
            """Chromium reads commands from descriptor 3, and replies on 4."""
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # As root, Chromium does not start with its sandbox.
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        with open(profile.with_suffix(".log"), "ab") as log:
            self.process = subprocess.Popen(
                ["chromium", *flags, f"--user-data-dir={profile}", "about:blank"], stdout=log,
                stderr=log, close_fds=False, preexec_fn=connect, start_new_session=True)
        os.close(its_input)
        os.close(its_output)
        self.received = b""
        self.serial = 0

    def kill(self) -> None:
        """Ends all of the browser's processes, as a crash would."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.commands)
        os.close(self.replies)

    def receive(self) -> Any:
        while b"\0" not in self.received:
            is_ready = select.select([self.replies], [], [], PATIENCE_SECONDS)[0]
            data = os.read(self.replies, 1 << 16) if is_ready else b""
            if not data:
                raise RuntimeError("Chromium has ended, or does not answer")
            self.received += data
        message, self.received = self.received.split(b"\0", 1)
        return json.loads(message)

    def send(self, method: str, session: str = "", **params: Any) -> Any:
        """Runs a DevTools command in the browser, or in the tab of a session."""
        self.serial += 1
        command = {"id": self.serial, "method": method, "params": params}
        if session:
            command["sessionId"] = session
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        reply = self.receive()
        while reply.get("id") != self.serial:
            reply = self.receive()
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]


class Tab:
    def __init__(self, browser: Chromium, url: str) -> None:
        self.browser = browser
        self.target = browser.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.send("Target.attachToTarget", targetId=self.target,
                                    flatten=True)["sessionId"]
        browser.send("Page.enable", self.session)
        browser.send("Page.navigate", self.session, url=url)
        while self.evaluate("document.readyState === 'complete' && location.href") != url:
            pass

    def evaluate(self, script: str) -> Any:
        """Returns the value of a script, or of the promise that it gives."""
        result = self.browser.send("Runtime.evaluate", self.session, expression=script,
                                   awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in result:
            raise RuntimeError(f"{script}: {result['exceptionDetails']}")
        return result["result"].get("value")

    def close(self) -> None:
        self.browser.send("Target.closeTarget", targetId=self.target)
