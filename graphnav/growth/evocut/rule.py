"""The options of EvoCut growth."""

from dataclasses import dataclass

from graphnav.errors import require_one_of, whole_number

MODELS = ("a", "b")
CHOICES = ("max", "proportional")
SHELLS = ("boundary", "sphere")


@dataclass(frozen=True, kw_only=True)
class GrowthRule:
    """How each newcomer links. The defaults are the rules as the EvoCut paper prints them.

    Raises:
        InputError: An option has a value that it cannot take.
    """

    model: str = "a"
    """Link to the leader ("a"), or to a uniformly drawn node of its shell ("b")."""
    radius: int
    """The paper's k."""
    choice: str = "max"
    """The leader has the highest power ("max"), or is drawn in proportion to power ("proportional")."""
    shell: str = "boundary"
    """The nodes of the ball that touch its cut ("boundary"), or all at distance exactly k ("sphere")."""
    links: int = 1
    """How many leaders each newcomer picks."""
    seed: int = 0

    def __post_init__(self) -> None:
        for option, allowed in (("model", MODELS), ("choice", CHOICES), ("shell", SHELLS)):
            object.__setattr__(self, option, str(getattr(self, option)).lower())
            require_one_of(option, getattr(self, option), allowed)
        for option, least in (("radius", 0), ("links", 1), ("seed", -(2**63))):
            object.__setattr__(self, option, whole_number(f"The {option}", getattr(self, option), least))

    def __str__(self) -> str:
        shell = f", {self.shell} shell" if self.model == "b" else ""
        links = f", {self.links} links" if self.links > 1 else ""
        seed = f", seed {self.seed}" if self.model == "b" or self.choice == "proportional" else ""
        return f"EvoCut model {self.model.upper()}, radius {self.radius}, {self.choice} choice{shell}{links}{seed}"
