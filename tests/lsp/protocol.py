"""The server's life, its framing, and what it makes of messages that are wrong."""
import json
import random
import re
import unittest
from pathlib import Path

from client import SCHEMA, Editor, ProjectTest, Refusal, frame, position_at

HERO = "hero := class<final><persistable>:\n    XP:int = 0\n"
LIMIT = 128 << 20


class Protocol(ProjectTest):
    def code_of(self, editor, method, parameters=None):
        with self.assertRaises(Refusal) as caught:
            editor.request(method, parameters)
        return caught.exception.args[0]

    def answers_to(self, data):
        """Returns the codes of the errors that the bytes draw, once the server is seen to work."""
        self.editor.settle()
        self.editor.others.clear()
        self.editor.send(data)
        self.editor.type(SCHEMA, HERO)
        self.assertEqual(self.editor.outline(SCHEMA)[0]["name"], "hero")
        return [message["error"]["code"] for message in self.editor.others if "error" in message]

    def test_requests_wait_for_initialize_and_end_at_shutdown(self):
        editor = Editor(self.folder, starts=False)
        self.assertEqual(self.code_of(editor, "shutdown"), -32002)
        self.assertEqual(editor.request("initialize")["serverInfo"]["name"], "savelore")
        self.assertEqual(self.code_of(editor, "initialize"), -32600)
        self.assertEqual(self.code_of(editor, "textDocument/formatting"), -32601)
        self.assertIsNone(editor.request("shutdown"))
        self.assertEqual(self.code_of(editor, "textDocument/hover"), -32600)
        editor.notify("exit", None)
        self.assertEqual(editor.server.wait(), 0)
        editor.wait()

    def test_an_editor_that_just_goes_gets_status_1(self):
        for last_bytes in [b"", frame({"method": "exit"}), b"Content-Length: 90\r\n\r\n{", b"Con"]:
            editor = Editor(self.folder)
            editor.send(last_bytes)
            self.assertEqual(editor.wait(), 1)

    def test_malformed_json_gets_an_error(self):
        for body in [b"", b"{", b'{"method": "\xff"}', b"[" * 100000, b'{"id": 1e999}']:
            self.assertEqual(self.answers_to(frame(body)), [-32700], body[:20])
        for body in [[], 7, {}, {"id": "a"}, {"id": "a", "method": 5}, {"id": [], "method": "x"}]:
            self.assertEqual(self.answers_to(frame(body)), [-32600], body)
        for body in [{"id": "watch", "result": None}, {"method": "$/cancelRequest"}]:
            self.assertEqual(self.answers_to(frame(body)), [], body)

    def test_the_next_header_is_found_after_a_bad_one(self):
        for data in [b"hello\r\n\r\n", b"Content-Length: x\r\n\r\n{}", b"\0\xff" * 5000,
                     b"Content-Length: -5\r\n\r\n{}", b"Content-Type: text\r\n\r\n{}"]:
            self.assertEqual(self.answers_to(data), [], data[:30])
        self.assertEqual(self.answers_to(b'Content-Length: 3\r\n\r\n{"method": "x"}'), [-32700])
        body = b'{"id": "a", "method": "x"}'
        header = b"content-length:%d\nContent-Type: application/vscode-jsonrpc\n\n" % len(body)
        self.assertEqual(self.answers_to(header + body), [-32601])

    def test_the_limit_on_a_message(self):
        for length in [LIMIT + 1, 10 ** 30]:
            self.assertEqual(self.answers_to(b"Content-Length: %d\r\n\r\n{}" % length), [-32700])
            self.assertIn("128 MiB", self.editor.others[0]["error"]["message"])
        self.assertEqual(self.answers_to(frame(b"x".ljust(LIMIT))), [-32700])
        self.assertIn("not JSON", self.editor.others[0]["error"]["message"])

    def test_a_body_past_the_limit_is_passed_over_in_few_reads(self):
        def reads():
            counts = Path(f"/proc/{self.editor.server.pid}/io").read_text()
            return int(re.search(r"syscr: (\d+)", counts)[1])

        data = b"Content-Length: %d\r\n\r\n%s" % (LIMIT + 1, b"x" * 500000)
        self.editor.settle()
        before = reads()
        self.assertEqual(self.answers_to(data), [-32700])
        self.assertLess(reads() - before, 5000)

    def test_parameters_of_the_wrong_kind(self):
        self.editor.type(SCHEMA, HERO)
        document = {"uri": self.editor.uri(SCHEMA)}
        for parameters in [None, [], {"textDocument": 3}, {"textDocument": document},
                           {"textDocument": document, "position": {"line": -1, "character": 0}}]:
            self.assertEqual(self.code_of(self.editor, "textDocument/hover", parameters), -32602)
            for method in ["didOpen", "didChange", "didSave"]:
                self.editor.notify("textDocument/" + method, parameters)
        far = {"line": 2 ** 40, "character": 2 ** 40}
        for uri in [document["uri"], "untitled:1", "file:///a%00.verse", "file:///x.verse"]:
            self.assertIsNone(self.editor.request(
                "textDocument/hover", {"textDocument": {"uri": uri}, "position": far}))
        self.assertEqual(self.editor.marks(), [])

    def test_a_change_may_give_a_range(self):
        text = "# 🐉\r\n" + HERO.replace("XP", "<# 🐉 #> XP")
        self.publish(text)
        start = text.index("int")
        span = {"start": position_at(text, start), "end": position_at(text, len(text) - 1)}
        self.editor.notify("textDocument/didChange", {
            "textDocument": {"uri": self.editor.uri(SCHEMA), "version": 9},
            "contentChanges": [{"range": span, "text": "float = 0.0"}]})
        self.editor.texts[SCHEMA] = text.replace("int = 0", "float = 0.0")
        self.assertEqual(self.editor.marks(), [(SCHEMA, "field-retyped", "float")])
        self.assertEqual(self.editor.others[-1]["params"]["version"], 9)

    def test_edits_that_wait_together_are_checked_together(self):
        self.publish(HERO)
        self.editor.settle()
        self.editor.others.clear()
        self.editor.send(b"".join(frame({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.editor.uri(SCHEMA), "version": version},
            "contentChanges": [{"text": HERO}]}}) for version in range(5)))
        self.assertEqual(self.editor.receive()["params"]["version"], 4)

    def test_it_asks_to_hear_of_changes_on_disk_if_it_can(self):
        editor = self.start(self.folder,
                            {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        editor.settle()
        self.assertIn("savelore.yaml", json.dumps(editor.others[0]["params"]["registrations"]))
        self.editor.settle()
        self.assertEqual(self.editor.others, [])

    def test_every_request_at_every_stage_of_typing(self):
        text = ("using { /Savelore }\nBank := module:\n\tmood := enum<persistable>{Calm}\n"
                "hero := class<final><persistable>:\n    Mood:Bank.mood = Bank.mood.Calm # é\n"
                '    @from(F(Mood)) Names:[]string = array{"a{1}"}\n'
                'F<native>(M:Bank.mood):[]string\n')
        self.publish(text)
        dice = random.Random(1)
        for size in range(len(text)):
            for typed in [text[:size], text[:size] + text[size + dice.randrange(1, 9):]]:
                self.editor.type(SCHEMA, typed)
                self.editor.marks()
                self.assertIsInstance(self.editor.outline(SCHEMA), list)
                self.assertIsInstance(self.editor.ask("completion", SCHEMA, size), list)
                self.editor.ask(dice.choice(["hover", "definition"]), SCHEMA, size)


unittest.main()
