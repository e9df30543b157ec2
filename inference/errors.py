"""What can go wrong with a model call. Each error says whether trying again can help."""


class Misconfigured(Exception):
    """A setting is wrong. The message names the fix."""


class OnHold(Exception):
    """The account is on hold, so the call was not made."""


class Unaffordable(Exception):
    """Until calls in flight hand back what they have reserved, the budget has no room."""


class CallFailed(Exception):
    """`str()` is in our own words and safe to publish; `detail` is the provider's."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail


class Unusable(CallFailed):
    """This request got no reply that can be used. Other requests may do better."""


class CutOff(Unusable):
    """The reply ran into its cap."""


class Malformed(Unusable):
    """Not even the bill could be read."""


class Busy(CallFailed):
    """The provider cannot answer now. Waiting helps."""

    def __init__(self, cause: str, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(cause, detail)
        self.retry_after = retry_after


class Unanswered(Busy):
    """It was sent and no reply came. The provider may bill for the one it was writing."""


class Halted(CallFailed):
    """No call can succeed until somebody acts. The message names the remedy."""
