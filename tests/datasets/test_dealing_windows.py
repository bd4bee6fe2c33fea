"""Which clips the spotter's windows are dealt from."""

from dataclasses import replace

import pytest

from datasets.speech.clip import Kind
from datasets.speech.corpus import Corpus


def test_a_corpus_of_some_kinds_keeps_each_voices_share():
    corpus = Corpus.miniature()
    [(_, [call, you_know])] = corpus.pools
    talk = replace(call, kind=Kind.TALK)
    corpus = replace(
        corpus, pools=[(0.8, [call, call, you_know, talk]), (0.1, [call]), (1, [talk])]
    )
    pools = corpus.only({Kind.CALL: 1, Kind.YOU_KNOW: 3}).pools
    assert [share for share, _ in pools] == pytest.approx([0.4, 0.6, 0.1])
    kinds = [[clip.kind for clip in clips] for _, clips in pools]
    assert kinds == [[Kind.CALL] * 2, [Kind.YOU_KNOW], [Kind.CALL]]
