"""The hosting benchmark, at sizes that measure nothing."""
import os
from unittest import mock

from support.program import ProgramTest


class BenchHost(ProgramTest):
    def bench(self, options):
        with mock.patch.dict(os.environ, TMPDIR=str(self.folder), TRUETICK_WEBHOOK="meant for another"):
            figures = self.truetick_json("bench", "host", "--seconds", 1, "--warmup", 0, *options.split())
        self.assert_has(figures, ok=True, sdk_wrong_units=0, sdk_wrong_ticks=0, clients_dropped=0)
        self.assertEqual(list(self.folder.iterdir()), [])
        return figures

    def test_a_player_and_a_spectator_are_checked_under_fog(self):
        figures = self.bench("--matches 2 --units 50 --clients 2 --spectators 1 --fog")
        self.assertGreater(figures["spectator_ticks_decoded"], 0)
        self.assertTrue(25 < figures["mean_visible_units"] < 50, figures)
        self.assertGreater(figures["moving_share"], 0.95)
        self.assertTrue(0.005 < figures["health_change_share"] < 0.04, figures)
        for key in ("cpu_ms_per_match_second", "payload_bytes_per_client_second", "late_ms_max", "rss_mib"):
            self.assertGreater(figures[key], 0, key)

    def test_without_fog_even_a_lone_player_sees_all_units(self):
        figures = self.bench(f"--matches 1 --units 20 --clients 1 --core {min(os.sched_getaffinity(0))}")
        self.assert_has(figures, mean_visible_units=20)

    def test_sizes_out_of_range_are_refused(self):
        for options, cause in (("--units 1", "--units"), ("--timer stock", "staggered"),
                               ("--matches 2000 --clients 9", "16000")):
            with self.subTest(options):
                self.assertIn(cause, self.truetick_json("bench", "host", *options.split(), status=2)["error"])
