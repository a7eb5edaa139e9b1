"""Plays browser.c in Chromium. The working folder holds browser.html and the game's builds."""
import json
import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import Chromium, Tab, serve

OK, BUSY, CONFLICT, IO = 0, 14, 15, 16
SAVE, LEAVE = 1, 2


class Game(Tab):
    def call(self, name: str, *args: Any) -> Any:
        return self.evaluate(f"call(...{json.dumps([name, *args])})")

    def settle(self) -> list[tuple[int, ...]]:
        """Ticks until the store has no work left. Returns each event's kind and status."""
        return [tuple(map(int, line.split())) for line in self.evaluate("settle()").splitlines()]


class Base(unittest.TestCase):
    """One browser for each class, and a new origin, with its own IndexedDB, for each test."""
    build: str
    browser: Chromium
    profile: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.profile = Path(tempfile.mkdtemp(prefix="profile-", dir=Path.cwd()))
        cls.browser = Chromium(cls.profile)

    @classmethod
    def tearDownClass(cls) -> None:
        cls.browser.kill()

    def setUp(self) -> None:
        self.origin = serve(Path.cwd())
        self.games: list[Game] = []

    def tearDown(self) -> None:
        for game in self.games:
            game.close()

    def start(self, name: str | None = "hero", loads: bool = True,
              location: str = "/idb/my saves") -> Game:
        """Opens the game in a new tab, and joins."""
        game = Game(self.browser, f"{self.origin}/browser.html")
        self.games.append(game)
        game.evaluate(f"start('{self.build}.js', {json.dumps(loads)})")
        self.assertEqual(game.call("open", location), OK)
        self.assertEqual(game.call("join", name), OK)
        return game

    def stored_gold(self, name: str = "hero", copy: str = "") -> int:
        """What the next start finds."""
        game = self.start(name)
        if copy:
            self.assertEqual(game.call("load", copy), OK)
        return int(game.call("gold"))

    def save(self, game: Game, gold: int, status: int = OK) -> None:
        game.call("set_gold", gold)
        self.assertEqual(game.call("save_async"), OK)
        self.assertEqual(game.settle(), [(SAVE, status)], game.call("message"))

    def set_quota(self, **limit: int) -> None:
        self.browser.send("Storage.overrideQuotaForOrigin", self.games[0].session,
                          origin=self.origin, **limit)


class EveryBuild(Base):
    def finish(self, game: Game, name: str, *args: Any) -> int:
        """Makes a blocking call that writes, and returns its final status."""
        raise NotImplementedError

    def test_an_acknowledged_save_survives_a_crash_of_the_browser(self) -> None:
        self.save(self.start(), 7)
        self.games.clear()
        self.browser.kill()
        type(self).browser = Chromium(self.profile)
        self.assertEqual(self.stored_gold(), 7)

    def test_events_wait_for_indexeddb_and_keep_their_order(self) -> None:
        game = self.start()
        game.evaluate("stall()")
        game.call("set_gold", 1)
        game.call("tick", 30)
        game.call("save_async")
        game.call("set_gold", 2)
        game.call("leave_async")
        for _ in range(10):
            self.assertEqual(game.call("tick", 0), OK)
        self.assertEqual(game.call("events"), "")
        game.evaluate("stalled = false")
        self.assertEqual(game.settle(), [(SAVE, OK), (SAVE, OK), (LEAVE, OK)])
        self.assertEqual((self.stored_gold(), self.stored_gold(copy="@previous")), (2, 1))

    def test_every_call_that_writes_lasts(self) -> None:
        game = self.start()
        for gold, call in enumerate([["save"], ["checkpoint", "boss"], ["save"]], 1):
            game.call("set_gold", gold)
            self.assertEqual(self.finish(game, *call), OK)
        for gold in 4, 5:
            game.call("set_gold", gold)
            self.assertEqual(self.finish(game, "save_as", "Zoë 🐉"), OK)
        self.assertEqual(self.finish(game, "copy", "Zoë 🐉", "twin"), OK)
        self.assertEqual(self.finish(game, "restore", "Zoë 🐉"), OK)
        self.assertEqual([self.stored_gold(), self.stored_gold(copy="boss"),
                          self.stored_gold("twin"), self.stored_gold("Zoë 🐉")], [3, 2, 5, 4])

    def test_a_delete_lasts(self) -> None:
        game = self.start()
        self.save(game, 1)
        self.save(game, 2)
        self.assertEqual(game.call("leave"), OK)
        self.assertEqual(self.finish(game, "delete", "hero"), OK)
        self.assertEqual(game.evaluate("storedPaths()"), ["/idb/my saves"])
        self.assertEqual((game.call("join", "hero"), game.call("gold")), (OK, 0))

    def test_saves_last_while_the_clock_stands_still(self) -> None:
        game = self.start()
        game.evaluate("Date.now = () => 1e12")
        self.save(game, 1)
        other = self.start()
        self.save(game, 2)
        other.evaluate("sync(true)")
        self.assertEqual((other.call("reload"), other.call("gold")), (OK, 2))

    def test_a_page_that_did_not_load_its_saves_destroys_none(self) -> None:
        self.save(self.start(), 999)
        self.save(self.start("other"), 50)
        self.save(self.start("new", loads=False), 5)
        game = self.start(loads=False)
        game.call("set_gold", 1)
        self.assertEqual(self.finish(game, "save"), CONFLICT)
        self.assertIn("FS.syncfs(true)", game.call("message"))
        self.assertEqual([self.stored_gold(), self.stored_gold(copy="@conflict"),
                          self.stored_gold("other"), self.stored_gold("new")], [999, 1, 50, 5])

    def test_a_stale_tab_gets_a_conflict_and_both_sides_are_kept(self) -> None:
        first = self.start()
        self.save(first, 1)
        second = self.start()
        self.save(first, 2)
        self.save(second, 10, CONFLICT)
        self.save(first, 3)
        self.save(second, 11, CONFLICT)
        self.assertEqual([self.stored_gold(), self.stored_gold(copy="@previous"),
                          self.stored_gold(copy="@conflict")], [3, 2, 11])
        self.assertEqual((second.call("reload"), second.call("gold")), (OK, 3))
        self.save(second, 4)
        self.assertEqual(self.stored_gold(), 4)
        # The first tab has no changes, but what it has is no longer what is stored.
        self.save(first, 3, CONFLICT)

    def test_a_stale_tab_that_changes_nothing_is_no_conflict(self) -> None:
        first = self.start()
        self.save(first, 1)
        second = self.start()
        self.save(first, 2)
        second.call("tick", 30)
        second.call("leave_async")
        self.assertEqual(second.settle(), [(LEAVE, OK)])
        self.assertNotIn("@conflict", str(second.evaluate("storedPaths()")))

    def test_a_stale_tab_does_not_delete_or_replace_what_it_has_not_seen(self) -> None:
        first = self.start()
        for gold, call in [(1, "delete"), (3, "save_as")]:
            self.save(first, gold)
            second = self.start("other")
            self.save(first, gold + 1)
            self.assertEqual(self.finish(second, call, "hero"), CONFLICT)
            self.assertEqual(self.stored_gold(), gold + 1)

    def test_a_full_quota_fails_the_save_and_the_autosave_is_tried_again(self) -> None:
        game = self.start()
        self.set_quota(quotaSize=1)
        game.call("set_gold", 1)
        self.assertEqual(self.finish(game, "save"), IO)
        self.assertIn("QuotaExceededError", game.call("message"))
        self.assertEqual(self.finish(game, "leave"), IO)
        game.call("tick", 30)
        self.assertEqual(game.settle(), [(SAVE, IO)])
        self.assertEqual(self.stored_gold(), 0)
        self.set_quota()
        game.call("tick", 30)
        self.assertEqual(game.settle(), [(SAVE, OK)])
        self.assertEqual(self.stored_gold(), 1)

    def test_a_save_that_was_too_large_does_not_fail_a_smaller_one(self) -> None:
        game = self.start()
        self.set_quota(quotaSize=60_000)
        self.save(game, 1)
        game.call("set_diary", 120_000)
        self.save(game, 2, IO)
        game.call("set_diary", 0)
        self.save(game, 3)
        self.assertEqual((self.stored_gold(), self.stored_gold(copy="@previous")), (3, 1))

    def test_a_temporary_owner_stays_until_its_rotation_is_stored(self) -> None:
        game = self.start(None)
        self.set_quota(quotaSize=1)
        game.call("rotate", "auto")
        game.call("set_gold", 6)
        for _ in range(2):
            self.assertEqual(self.finish(game, "leave"), IO)
        self.set_quota()
        self.assertEqual(self.finish(game, "leave"), OK)
        self.assertEqual(self.stored_gold("auto1"), 6)

    def test_a_lost_connection_fails_one_save(self) -> None:
        game = self.start()
        self.save(game, 1)
        game.evaluate("openDatabase().then((database) => database.close())")
        self.save(game, 2, IO)
        self.save(game, 2)
        self.assertEqual(self.stored_gold(), 2)

    def test_the_game_may_still_sync_the_mount_itself(self) -> None:
        game = self.start()
        for gold in 1, 2, 3:
            game.evaluate(f"call('set_gold', {gold}); call('save_async'); call('tick', 0);"
                          f"Module.FS.writeFile('/idb/settings', '{gold}'); sync(false)")
        self.assertEqual(game.settle(), [(SAVE, OK)] * 3)
        self.assertEqual(self.stored_gold(), 3)
        self.assertIn("/idb/settings", game.evaluate("storedPaths()"))

    def test_a_sync_that_starts_during_a_save_meets_no_working_file(self) -> None:
        game = self.start()
        self.save(game, 1)
        game.evaluate("syncAtEveryClose()")
        game.call("set_gold", 2)
        game.call("leave_async")
        self.assertEqual(game.settle(), [(LEAVE, OK)])
        self.assertGreater(game.evaluate("Promise.all(syncs).then((all) => all.length)"), 0)
        self.assertEqual(game.evaluate("storedPaths()"),
                         ["/idb/my saves", "/idb/my saves/hero.copies",
                          "/idb/my saves/hero.copies/@previous.save", "/idb/my saves/hero.save"])
        self.assertEqual((self.stored_gold(), self.stored_gold(copy="@previous")), (2, 1))

    def test_a_folder_on_memfs_is_refused(self) -> None:
        game = self.start(location="saves")
        game.call("set_gold", 1)
        self.assertEqual(game.call("save"), IO)
        self.assertRegex(game.call("message"), "/saves/hero.* MEMFS.*mount IDBFS.*'memory:'")
        game = self.start(location="memory:")
        game.call("set_gold", 1)
        self.assertEqual(game.call("close"), OK)


class WithAsyncify(EveryBuild):
    build = "asyncify"

    def finish(self, game: Game, name: str, *args: Any) -> int:
        return int(game.call(name, *args))

    def test_closing_waits_for_indexeddb(self) -> None:
        game = self.start()
        game.call("set_gold", 8)
        game.evaluate("stall()")
        game.evaluate("var closing = call('close'), isClosed = false;"
                      "void closing.then(() => isClosed = true)")
        game.evaluate("new Promise((resolve) => setTimeout(resolve, 50))")
        self.assertFalse(game.evaluate("isClosed"))
        self.assertEqual(game.evaluate("stalled = false; closing"), OK)
        self.assertEqual(self.stored_gold(), 8)

    def test_the_backend_alone_waits_too(self) -> None:
        game = self.start()
        self.assertEqual(game.call("write_without_store", "/idb", "bare"), OK)
        self.assertEqual(game.evaluate("storedPaths()"), ["/idb/bare.save"])


class WithoutAsyncify(EveryBuild):
    build = "plain"

    def finish(self, game: Game, name: str, *args: Any) -> int:
        self.assertEqual(game.call(name, *args), BUSY)
        self.assertRegex(game.call("message"), "-sASYNCIFY.*svl_save_async")
        events = game.settle()
        self.assertLessEqual(len(events), 1)
        return events[0][1] if events else OK

    def test_a_blocking_call_succeeds_once_its_save_is_stored(self) -> None:
        for name in "hero", None:
            game = self.start(name)
            game.call("rotate", "auto")
            game.call("set_gold", 8)
            game.evaluate("stall()")
            for call in "leave", "leave", "wait":
                self.assertEqual(game.call(call), BUSY)
            game.evaluate("stalled = false")
            self.assertEqual(game.settle(), [])
            self.assertEqual([game.call("leave"), game.call("close")], [OK, OK])
            self.assertEqual(self.stored_gold(name or "auto1"), 8)

    def test_closing_acknowledges_nothing_but_the_save_goes_on(self) -> None:
        game = self.start()
        game.call("set_gold", 8)
        game.evaluate("stall()")
        game.call("save_async")
        self.assertEqual(game.call("close"), BUSY)
        self.assertEqual(game.call("events"), f"{SAVE} {BUSY}\n{LEAVE} {BUSY}\n")
        game.evaluate("stalled = false")
        self.assertEqual(self.stored_gold(), 8)

    def test_the_backend_alone_acknowledges_nothing(self) -> None:
        game = self.start()
        self.assertEqual(game.call("write_without_store", "/idb", "bare"), IO)
        self.assertIn("-sASYNCIFY", game.call("message"))


class DropInWithThreads(WithoutAsyncify):
    build = "threads"

    def test_a_sync_that_stores_a_save_before_the_store_does_is_no_conflict(self) -> None:
        game = self.start()
        self.save(game, 1)
        game.evaluate("stall()")
        game.evaluate("Module.FS.utime('/idb/my saves/hero.save', 1, 1); void sync(false)")
        for gold in 2, 3:
            game.call("set_gold", gold)
            self.assertEqual([game.call("save_async"), game.call("wait")], [OK, BUSY])
        game.evaluate("var paused = pauseThreadAfter('/idb/my saves/hero.save');"
                      "call('set_gold', 4); call('save_async'); paused")
        # IndexedDB now takes the store's 2, the sync's 4, and the store's 3, in that order.
        game.evaluate("stalled = false; (async () => { for (const _ of [2, 4, 3]) "
                      "await storedPaths(); })()")
        game.evaluate("resumeThread()")
        self.assertEqual(game.settle(), [(SAVE, OK)] * 3)
        self.assertEqual(self.stored_gold(), 4)


del EveryBuild

if __name__ == "__main__":
    unittest.main()
