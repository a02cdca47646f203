"""Ticking by the clock. A busy machine only makes ticks late, so these assert that none is early."""
import signal
import time

from support import games
from support.server import ServerTest

RATE = 50


class Clock(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff(tick_rate=RATE), lockstep=False)
        _, tokens = self.create()
        self.red = self.join(tokens[0])
        self.before_start = time.monotonic()
        self.blue = self.join(tokens[1])

    def ticks_by_the_clock(self):
        return (time.monotonic() - self.before_start) * RATE

    def test_no_tick_comes_early_even_when_clients_ask(self):
        self.assert_has(self.red.welcome, lockstep=False)
        for client in (self.red, self.blue):
            client.release()
        for tick in range(1, RATE):
            self.red.expect("snapshot")
            self.assert_has(self.red.match, tick=tick)
            self.assertLessEqual(tick, self.ticks_by_the_clock() + 1)

    def test_after_a_stall_at_most_a_second_is_caught_up(self):
        self.red.until_step(5)
        self.server.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(1.6)
            owed = int(self.ticks_by_the_clock())
        finally:
            self.server.process.send_signal(signal.SIGCONT)
        for tick in range(6, owed + 1):
            self.red.expect("snapshot")
            self.assert_has(self.red.match, tick=tick)
        # Catching up in full would have brought that tick at once.
        self.assertGreater(self.ticks_by_the_clock() - owed, RATE / 2)
