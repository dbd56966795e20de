"""Every bound on what a client may ask of the host. Times are in milliseconds. docs/hosting.md lists them."""

from typing import NamedTuple


class RateLimit(NamedTuple):
    each_second: int
    at_once: int  # also how many receipts are kept, so that a whole burst can be sent again


PLAYER = RateLimit(50, 250)
GAME = RateLimit(2_000, 2_000)
SIGN_IN_COST = 2  # in messages: a `join`, and the `leave` that will follow

MESSAGE_BYTES = 16_384
FRAME_BYTES = 65_536  # past this a message is not even read, and its connection is closed
MESSAGE_DEPTH = 16
LARGEST_ID = 2**53 - 1  # what JavaScript can count to
BACKLOG_BYTES = 4_000_000  # waiting for one connection, in either direction
MESSAGE_OVERHEAD = 100  # what each counts for in that, beside its text

ANONYMOUS_CONNECTIONS = 256  # those that have not signed in
SIGN_IN_TIME = 10_000

UPDATE_GAP = 100  # between two updates to a client that is not waiting for an answer
UNSAVED_TIME = 250  # that a turn which only sends those updates may leave to the next commit
FLOWING_GAP = 1_000  # between two readings of what changes with no step
LONGEST_SLEEP = 5_000  # while anyone is connected, which is how a suspension shows
SAVE_RETRY = 5_000  # between two tries, while the world cannot be saved
DRIFT = 1_000  # of `real` from the wall clock, before it is put right
SUSPENSION = 15_000
CORRECTION = 48 * 3_600_000
TURN_STEPS = 500  # due steps, before the host sees to anything else

RECENT_EVENT_BYTES = 100_000  # kept for a connected player under a grace, in case they did not arrive
QUESTIONS = 200  # that one connection has asked
TRIMMING_GAP = 5_000  # between two looks at the log's age and size

STUCK = 15_000  # of one turn, before its world counts as unable to save

# With many worlds.
LOBBY = 1_024  # connections that have sent nothing, and again those that wait for a closed world
OPENINGS = 8  # saves that are being read or opened at once
BACKUPS = 2  # that are being written at once
LABELS = 10_000  # closed worlds whose tokens are remembered, since someone gave a wrong one
UNUSED_STACKS = 16  # that stay loaded when their last world has closed
