"""Every bound on what a client may ask of the host. Times are in milliseconds. docs/hosting.md lists them."""

from typing import NamedTuple


class Allowance(NamedTuple):
    each_second: int
    at_once: int  # also how many receipts are kept, so that a whole burst can be sent again


PLAYER = Allowance(50, 250)
GAME = Allowance(2_000, 2_000)
SIGN_IN_COST = 2  # in messages: a `join`, and the `leave` that will follow

MESSAGE_BYTES = 16_384
FRAME_BYTES = 65_536  # past this a message is not even read, and its connection is closed
MESSAGE_DEPTH = 16
LARGEST_ID = 2**53 - 1  # what JavaScript can count to
BACKLOG_BYTES = 4_000_000  # waiting for one connection, in either direction

STRANGERS = 256  # connections that have not signed in
SIGN_IN_TIME = 10_000

UPDATE_GAP = 100  # between two updates to a client that is not waiting for an answer
FLOWING_GAP = 1_000  # between two readings of what changes with no step
PULSE = 5_000  # the longest sleep while anyone is connected, which is how a suspension shows
SUSPENSION = 15_000
CORRECTION = 48 * 3_600_000
TURN_STEPS = 500  # due steps, before the host sees to anything else
