"""The shipped model's recipe: fine-tune a teacher, let it score the training texts, and teach a student."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import keras
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from models.mood.scorer import MoodScorer
from models.mood.sequences import Rows
from models.mood.text import Subwords
from models.mood.training.corpus import Corpus, accuracy
from models.mood.training.export import export_student
from models.mood.training.fan_phrases import FanPhrases
from models.mood.training.fitting import SEED, Lesson, Workspace, fingerprint, fit, predict
from models.mood.training.student import EMBEDDING_WIDTH, build_student
from models.mood.training.teacher import Teacher
from models.mood.training.vocabulary import choose_vocabulary, starting_vectors

TEACHER_EPOCHS = 2
TAUGHT_TWEETS = 400_000
"""How many Sentiment140 tweets the teacher scores. It is too slow for all."""
FINISHING_TWEETS = 250_000
COMPOSED_PER_POLARITY = 12_000
SCORE_LIMIT = 4.2

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


@dataclass(frozen=True)
class Material:
    """Rows for the student, and how often it sees each in its general and its finishing pass."""

    rows: pd.DataFrame
    teacher_share: float
    """How much of the target is the teacher's score. The rest is the label."""
    general: int = 1
    finishing: int = 1
    label_trust: float = 1
    """Below 1, pulls the label towards neutral."""


def train_student(
    corpus: Corpus, teacher: Teacher, model_file: Path, workspace: Workspace
) -> dict[str, float]:
    """Write the model to `model_file` and return its validation accuracies. No test row is scored."""
    _fine_tune(teacher, corpus, workspace)

    fans = FanPhrases(SEED).train(variants=30)
    texts = pd.concat([corpus.sentiment140.train, *[corpus.rated(), fans] * 4]).text
    vocabulary = choose_vocabulary(teacher.subwords.vocabulary, texts)
    subwords = Subwords(vocabulary)
    lessons = _student_lessons(teacher, _materials(corpus, fans, vocabulary), subwords, workspace)

    keras.utils.set_random_seed(SEED)
    student = build_student(starting_vectors(teacher, vocabulary, EMBEDDING_WIDTH))
    for lesson in lessons:
        fit(student, lesson, workspace)
    _centre_neutral(student, subwords, corpus)
    export_student(student, vocabulary, model_file)

    scorer, accuracies = MoodScorer(model_file), {}
    for name, rows in (corpus.validation() | {"Fan phrases": FanPhrases(SEED).validation()}).items():
        scores = scorer.score(rows.text.tolist())
        original = predict(student, subwords.encode(rows.text))[:, 0]
        np.testing.assert_allclose(scores, original, atol=1e-4, err_msg="The export differs from Keras.")
        accuracies[f"{name} validation"] = accuracy(scores, rows)
    return accuracies


def _fine_tune(teacher: Teacher, corpus: Corpus, workspace: Workspace) -> None:
    rows = pd.concat([corpus.rated(), FanPhrases(SEED).train(variants=5)], ignore_index=True)
    lesson = Lesson(
        name="teacher",
        texts=teacher.encode(rows.text),
        targets=_chances(rows),
        epochs=[np.arange(len(rows))] * TEACHER_EPOCHS,
        batch_size=64,
        learning_rate=1e-4,
    )
    fit(teacher.network, lesson, workspace)


def _materials(corpus: Corpus, fans: pd.DataFrame, vocabulary: list[str]) -> list[Material]:
    tweets, rated = corpus.sentiment140.train, corpus.rated()
    # Game threads are mostly fragments, which the public sets seldom hold alone.
    fragments = _sentences(rated) + [piece for piece in vocabulary if not piece.startswith("##")]
    return [
        Material(tweets[:FINISHING_TWEETS], teacher_share=0.4),
        Material(tweets[FINISHING_TWEETS:TAUGHT_TWEETS], teacher_share=0.4, finishing=0),
        # An emoticon only hints at the mood of the words beside it.
        Material(tweets[TAUGHT_TWEETS:], teacher_share=0, finishing=0, label_trust=0.8),
        Material(rated, teacher_share=0.6, general=2, finishing=2),
        Material(fans, teacher_share=0.25),
        Material(FanPhrases(SEED).composed(COMPOSED_PER_POLARITY), teacher_share=0, label_trust=0.92),
        Material(pd.DataFrame({"text": fragments, "polarity": 0}), teacher_share=1),
    ]


def _student_lessons(
    teacher: Teacher, materials: list[Material], subwords: Subwords, workspace: Workspace
) -> list[Lesson]:
    """A pass over everything, then a gentler one in which Sentiment140 no longer drowns the rest."""
    rows = pd.concat([material.rows for material in materials], ignore_index=True)
    sizes = [len(material.rows) for material in materials]
    shares = np.repeat([material.teacher_share for material in materials], sizes)[:, None]
    trust = np.repeat([material.label_trust for material in materials], sizes)[:, None]

    targets = 0.5 + trust * (_chances(rows) - 0.5)
    taught = np.flatnonzero(shares)
    opinions = expit(_teacher_scores(teacher, rows.iloc[taught], workspace))
    targets[taught] += shares[taught] * (opinions - targets[taught])

    def epoch(repeats: list[int]) -> list[Rows]:
        return [np.repeat(np.arange(len(rows)), np.repeat(repeats, sizes))]

    general = Lesson(
        name="student",
        texts=subwords.encode(rows.text),
        targets=targets.clip(expit(-SCORE_LIMIT), expit(SCORE_LIMIT)).astype(np.float32),
        epochs=epoch([material.general for material in materials]),
        batch_size=512,
        learning_rate=2.5e-3,
    )
    finishing = epoch([material.finishing for material in materials])
    return [general, replace(general, name="finish", epochs=finishing, learning_rate=1.5e-3)]


def _teacher_scores(teacher: Teacher, rows: pd.DataFrame, workspace: Workspace) -> NDArray[np.float32]:
    texts = teacher.encode(rows.text)
    saved = workspace.folder / f"teacher-scores-{fingerprint(*teacher.network.get_weights(), texts.ids)}.npy"
    if not saved.exists():
        teacher.network.compile(jit_compile=True)
        scores = predict(teacher.network, texts, partial(workspace.progress, "Scoring with the teacher"))
        unfinished = saved.with_name(f"partial-{saved.name}")
        np.save(unfinished, scores)
        unfinished.replace(saved)
    return np.asarray(np.load(saved), np.float32)


def _centre_neutral(student: keras.Model, subwords: Subwords, corpus: Corpus) -> None:
    """Put the median neutral validation text at zero: the data sets hold more joy than gloom."""
    neutral = pd.concat([corpus.goemotions.validation, corpus.tweeteval.validation]).query("polarity == 0")
    student.get_layer("score").bias.assign_sub([np.median(predict(student, subwords.encode(neutral.text)))])


def _chances(rows: pd.DataFrame) -> NDArray[np.float32]:
    """Each row's chance of being positive. Neutral is one half, which puts its logit at zero."""
    return np.asarray((rows[["polarity"]] + 1) / 2, np.float32)


def _sentences(rows: pd.DataFrame) -> list[str]:
    """The distinct sentences of the texts that have several."""
    split = (_SENTENCE_END.split(text) for text in rows.text)
    return list(
        dict.fromkeys(sentence for sentences in split if len(sentences) > 1 for sentence in sentences)
    )
