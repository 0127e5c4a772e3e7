"""Challenge ratings, and the XP that each is worth."""

SMALL_CRS = {1 / 8: 50, 1 / 6: 65, 1 / 4: 100, 1 / 3: 135, 1 / 2: 200}


def cr_steps(cr: float) -> int:
    """The CR itself from 1 up. Below, 1/2 is 0, 1/3 is -1, and so on."""
    if cr >= 1:
        return round(cr)
    return min(enumerate(SMALL_CRS, 1 - len(SMALL_CRS)), key=lambda each: abs(each[1] - cr))[0]


def shifted(cr: float, steps: int) -> float:
    to = cr_steps(cr) + steps
    return to if to >= 1 else round([*SMALL_CRS][max(0, to - 1 + len(SMALL_CRS))], 2)


def xp_for(cr: float) -> int:
    """CR 1 is 400 and CR 2 is 600, and each two more double it."""
    if cr < 1:
        return SMALL_CRS[min(SMALL_CRS, key=lambda each: abs(each - cr))]
    doublings, even = divmod(round(cr) - 1, 2)
    return (600 if even else 400) << doublings
