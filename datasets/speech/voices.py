"""Which synthetic voices train the spotter, which choose its settings and which measure it."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, Protocol

import numpy as np

from datasets.cache import cached
from datasets.painting import Random
from datasets.speech.clip import Clip
from datasets.speech.diphones import VOICES, Mbrola, MbrolaReader
from datasets.speech.neural import Kokoro, KokoroBlends, Piper
from datasets.speech.programs import Espeak, Festival, Flite, Pico, RhVoice, festival_words

Split = Literal["training", "development", "unseen"]

# fmt: off
_KOKORO = {
    "training": (
        "af_alloy", "af_aoede", "af_bella", "af_heart", "af_jessica", "af_nicole", "af_nova",
        "af_sky", "am_adam", "am_echo", "am_fenrir", "am_onyx", "am_puck", "am_santa", "bf_alice",
        "bf_isabella", "bm_daniel", "bm_fable", "ef_dora", "em_alex", "em_santa", "ff_siwis",
        "hf_alpha", "hm_omega", "im_nicola", "jf_alpha", "jf_nezumi", "jm_kumo", "pf_dora",
        "pm_alex", "zf_xiaoni", "zm_yunxi", "zm_yunxia", "jf_gongitsune", "pm_santa",
        "zf_xiaoxiao", "zm_yunyang",
    ),
    "development": ("af_kore", "am_eric", "bm_lewis", "hf_beta", "jf_tebukuro"),
    "test": (
        "af_river", "af_sarah", "am_liam", "am_michael", "bf_emma", "bf_lily", "bm_george",
        "hm_psi", "if_sara",
    ),
    "unseen": ("zf_xiaobei", "zf_xiaoyi", "zm_yunjian"),
}
_ESPEAK = {
    "training": (
        "m1", "m2", "m3", "m5", "m7", "f1", "f2", "f4", "klatt", "klatt3", "croak", "grandma",
        "Andy", "Annie", "linda", "steph", "paul", "max",
    ),
    "development": ("m6", "f5", "klatt4"),
    "test": ("m4", "f3", "klatt2", "belinda", "john"),
    "unseen": ("m8", "Alicia", "david", "shelby", "edward"),
}
_FLITE = {"training": ("slt", "kal16"), "development": ("rms",), "test": ("awb",)}
_FESTIVAL = {
    "training": (
        "lp_diphone", "pc_diphone", "czech_dita", "czech_krb", "czech_ph", "upc_ca_ona_hts",
        "hy_fi_mv_diphone",
    ),
    "development": ("czech_machac", "suo_fi_lj_diphone"),
}
_PIPER = {"training": ("en_US-ljspeech-medium", "en_US-john-medium"), "test": ("en_GB-cori-high",)}
_MBROLA = {
    "development": (
        "br2", "de2", "de6", "es2", "es3", "fr2", "gr1", "it4", "mx2", "nl3", "pl1", "sw2", "us2",
        "us3",
    ),
    "unseen": ("de4", "hn1", "la1", "lt1", "nz1"),
}
# With their languages. Only those under a free licence train it. Not "alan", who is the speaker of
# Flite's test voice.
_RHVOICE_ENGLISH = {
    "training": ("bdl", "slt"), "development": ("clb", "evgeniy-eng"), "unseen": ("lyubov",),
}
_RHVOICE_FOREIGN = {
    "training": {
        "aleksandr-hq": "ru", "anna": "ru", "elena": "ru", "irina": "ru", "anatol": "uk",
        "natalia": "uk", "azamat": "ky", "nazgul": "ky", "spomenka": "eo",
    },
    "development": {
        "magda": "pl", "mikhail": "ru", "victoria": "ru", "volodymyr": "uk", "suze": "mk",
    },
    "unseen": {"arina": "ru", "pavel": "ru", "marianna": "uk", "natan": "pl", "hana": "sq"},
}
# fmt: on
_MBROLA["training"] = tuple(sorted(set(VOICES).difference(*_MBROLA.values())))
_PICO = {
    "training": ("en-GB", "en-GB", "it-IT", "fr-FR"),
    "development": ("en-US", "es-ES"),
    "unseen": ("de-DE",),
}
_FESTIVAL_UNSEEN = {"don_diphone": "en", "ked_diphone": "en", "el_diphone": "es"}
_PART = 50


class Voice(Protocol):
    def say(self, rng: Random) -> list[Clip]: ...


def kokoro_clips(split: Literal["training", "development"]) -> list[Clip]:
    if split == "development":
        return _clips("kokoro-development", partial(Kokoro, _KOKORO[split]), 1)
    british = tuple(name for name in _KOKORO[split] if name.startswith("b"))
    blends = _clips("kokoro-blends", partial(KokoroBlends, _KOKORO[split]), 16)
    return blends + _clips("kokoro-british", partial(KokoroBlends, british), 6)


def piper_clips() -> list[Clip]:
    """For training. The only other voice at hand is a test voice."""
    return [clip for name in _PIPER["training"] for clip in _clips(name, partial(Piper, name), 14)]


def program_clips(split: Literal["training", "development"]) -> list[Clip]:
    """From the older, rule-driven synthesizers."""
    espeak, flite = (10, 4) if split == "training" else (1, 1)
    clips = _clips(f"espeak-{split}", partial(Espeak, _ESPEAK[split]), espeak)
    clips += _clips(f"flite-{split}", partial(Flite, _FLITE[split]), flite)
    for name in _FESTIVAL[split]:
        clips += cached(f"speech-festival-{name}", partial(festival_words, name))
    return clips


def take_of_the_test_voices(number: int) -> list[Clip]:
    """Kokoro's, eSpeak's, Flite's and Piper's. Take 0 belongs to the development set."""
    [piper] = _PIPER["test"]
    return [
        *_clips("kokoro-test", partial(Kokoro, _KOKORO["test"]), 2, first=2 * number),
        *_clips("espeak-test", partial(Espeak, _ESPEAK["test"]), 1, first=number),
        *_clips("flite-test", partial(Flite, _FLITE["test"]), 1, first=number),
        *_clips(piper, partial(Piper, piper), 1, first=number),
    ]


def diphone_clips(split: Split) -> list[Clip]:
    parts = {"training": 300, "development": 18, "unseen": 4}[split]
    return _clips(f"diphones-{split}", partial(Mbrola, _MBROLA[split]), parts)


def diphone_words() -> list[Clip]:
    """For training: ordinary words, and no call."""
    return _clips("diphone-words-training", partial(MbrolaReader, _MBROLA["training"]), 50)


def statistical_clips(split: Split) -> list[Clip]:
    """From synthesizers that average their speaker's sounds, and so blur them."""
    pico, english, foreign = {
        "training": (12, 6, 16),
        "development": (3, 3, 4),
        "unseen": (1, 1, 4),
    }[split]
    in_english = dict.fromkeys(_RHVOICE_ENGLISH[split], "en")
    return [
        *_clips(f"pico-{split}", partial(Pico, _PICO[split]), pico),
        *_clips(f"rhvoice-{split}", partial(RhVoice, in_english), english),
        *_clips(f"rhvoice-foreign-{split}", partial(RhVoice, _RHVOICE_FOREIGN[split]), foreign),
    ]


def unseen_clips() -> list[Clip]:
    """For measuring only. No network or threshold has been chosen by these voices."""
    return [
        *_clips("kokoro-unseen", partial(Kokoro, _KOKORO["unseen"]), 2),
        *_clips("espeak-unseen", partial(Espeak, _ESPEAK["unseen"]), 2),
        *_clips("festival-unseen", partial(Festival, _FESTIVAL_UNSEEN), 3),
        *diphone_clips("unseen"),
        *statistical_clips("unseen"),
    ]


def _clips(name: str, load: Callable[[], Voice], parts: int, first: int = 0) -> list[Clip]:
    """Made and kept in parts, so that a run can be resumed."""
    voice = cache(load)

    def part(label: str) -> list[Clip]:
        rng, clips = np.random.default_rng(zlib.crc32(label.encode())), list[Clip]()
        while len(clips) < _PART:
            # A synthesizer may answer a word that it cannot read with silence.
            clips += [clip for clip in voice().say(rng) if clip.samples.any()]
        return clips

    labels = (f"speech-{name}-{number}" for number in range(first, first + parts))
    return [clip for label in labels for clip in cached(label, partial(part, label))]
