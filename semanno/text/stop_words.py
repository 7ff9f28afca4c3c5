"""Words that say nothing of a paper's subject."""

FUNCTION_WORDS = frozenset(
    """
    a about above across after again against all almost along also although always am among an and another
    any are around as at be because been before being below between beyond both but by can cannot could did
    do does doing done down due during each either etc even ever every few for from further had has have
    having he hence her here him his how however i if in into is it its itself just may me might more
    moreover most much must my neither no nor not now of off often on once one only onto or other others our
    out over own per rather s same several shall she should since so some still such t than that the their
    them themselves then there therefore these they this those though through thus to too toward towards
    two under until up upon us very via was we well were what when where whereas whether which while who
    whom whose why will with within without would yet you your
    """.split()  # noqa: SIM905
)

# What abstracts of every field say about themselves.
PAPER_WORDS = frozenset(
    """
    abstract achieve achieved address aim allow approach article available based called compared consider
    considered contribution demonstrate demonstrated describe described different discuss discussed existing
    finally find first focus found give given important include including introduce introduced investigate
    investigated known main make many method new novel obtain obtained outperform paper particular present
    presented previous propose proposed provide provided recent recently result second show showed shown
    significant significantly study studied three use used using various way work
    """.split()  # noqa: SIM905
)
