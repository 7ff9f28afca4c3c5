"""A number for each token, remembered by its spelling, with no Python work for the common ones."""

import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from semanno.text.tokens import Tokens

_SLOT_BITS = 18
_KEY_BYTES = 16
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], dtype=np.uint64)
# For each length, the bits of the two halves of a key that belong to the token.
_MASKS = (np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, dtype=np.uint8) * 255).view(np.uint64)
_LAST_ASCII = 127


class TokenCache:
    """A short ASCII token is its own key. A key has one slot, which the latest comer takes."""

    def __init__(self, number_of: Callable[[str], int]) -> None:
        self._number_of = number_of
        self._slots = np.zeros((1 << _SLOT_BITS, 4), dtype=np.uint64)
        """The key's halves and the number, padded to lie in one line of the processor's cache."""
        self._slots[0, 0] = 1  # Or the empty slot would seem to hold the token NUL.
        self._lock = threading.Lock()

    def numbers(self, tokens: Tokens) -> NDArray[np.int64]:
        keys = _keys(tokens)
        low, high = keys.T
        places = ((low * _MULTIPLIERS[0] + high * _MULTIPLIERS[1]) >> 64 - _SLOT_BITS).view(np.int64)
        with self._lock:
            slots = self._slots.take(places, axis=0)
        missed = np.flatnonzero((slots[:, 0] != low) | (slots[:, 1] != high))
        learnt = np.zeros((len(missed), 4), dtype=np.uint64)
        learnt[:, :2] = keys[missed]
        learnt[:, 2] = np.fromiter(map(self._number_of, tokens.some(missed)), np.uint64, len(missed))
        letters = keys[missed].view(np.uint8)
        is_whole_key = (letters.max(axis=1) <= _LAST_ASCII) & (letters[:, -1] == 0)
        with self._lock:
            # As single items, so that two keys for one slot cannot be mixed.
            self._slots.view("V32")[places[missed[is_whole_key]]] = learnt[is_whole_key].view("V32")
        numbers = slots[:, 2].astype(np.int64)
        numbers[missed] = learnt[:, 2]
        return numbers


def _keys(tokens: Tokens) -> NDArray[np.uint64]:
    """Each token's first bytes, padded with zeros. Any character beyond ASCII stays beyond it."""
    letters = np.zeros(len(tokens.codes) + _KEY_BYTES, dtype=np.uint8)
    np.minimum(tokens.codes, 255, out=letters[:-_KEY_BYTES], casting="unsafe")
    windows = np.ndarray(len(tokens.codes), dtype=f"V{_KEY_BYTES}", buffer=letters, strides=(1,))
    keys = windows[tokens.starts].view(np.uint64).reshape(-1, 2)
    keys &= _MASKS.take(tokens.ends - tokens.starts, axis=0, mode="clip")
    return keys
