"""What Prometheus is told. No label holds a name, so the number of series is fixed."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from daybreak.host.notices import Notice

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_OUTCOMES = ("done", "refused", "error")
_COUNTED_NOTICES = {
    "halted": ("halts", "Times that a world has halted"),
    "signed_in": ("sign_ins", "Sign-ins, of players and of the game"),
    "disconnected": ("disconnections", "Connections that ended after signing in"),
    "reload_failed": ("failed_reloads", "Reloads that failed"),
}


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.save_errors = self._counter("save_errors", "Times that a save could not be written or opened")
        self.openings = self._counter("openings", "Times that a world was opened")
        self.turned_away = self._counter("turned_away", "Connections that reached no world", "code")
        commands = self._counter("commands", "Commands and other messages that were answered", "outcome")
        self._commands = {outcome: commands.labels(outcome) for outcome in _OUTCOMES}
        self._notices = {code: self._counter(*words) for code, words in _COUNTED_NOTICES.items()}
        self._waits = Histogram(
            "daybreak_acknowledge_seconds",
            "From reading a command to sending its verdict",
            buckets=_BUCKETS,
            registry=self.registry,
        )

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(f"daybreak_{name}", about, labels, registry=self.registry)

    def gauge(self, name: str, about: str, read: Callable[[], float]) -> None:
        """It may be read from any thread."""
        Gauge(f"daybreak_{name}", about, registry=self.registry).set_function(read)

    def note(self, notice: Notice) -> None:
        if notice.code in self._notices:
            self._notices[notice.code].inc()

    def answered(self, kind: str, seconds: float) -> None:
        if kind in self._commands:
            self._commands[kind].inc()
            if kind != "error":
                self._waits.observe(seconds)
