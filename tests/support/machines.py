"""Running a state machine the same way every time. EVENINGS=200 in the environment looks much further."""

import os

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test


def run_machine(make, monkeypatch, *, runs, steps):
    """No timer fires, so that only the machine's own rules decide what happens when."""
    for name in ("session.LULL_SECONDS", "session.LOOK_SECONDS", "table.ECHO_SECONDS"):
        monkeypatch.setattr(f"cardsheet.play.{name}", 3600)
    runs = int(os.environ.get("EVENINGS", runs))
    chosen = settings(
        max_examples=runs,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(runs)(make), settings=chosen)
