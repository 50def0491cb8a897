"""The `gazeboard-train` command. Each subcommand imports only what it needs, so that help and refusals are quick."""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from gazeboard.command_line import new_app
from gazeboard.errors import UserError
from gazeboard_models import ShippedModel

_REAL_SHARE = 0.25  # of each batch; a choice
_SEEDS = 3  # the fewest that give a spread

app = new_app("Make and score Gazeboard's gaze networks. A stopped command carries on when run again.")

Ict = Annotated[Path, Argument(help="A clone of ICT-FaceKit.")]
UnityEyes = Annotated[Path | None, Option(metavar="FOLDER", help="A clone of UnityEyes, for its skins and irises.")]
Eyes = Annotated[Path, Argument(help="Renders, eye crops, UnityEyes, MPIIGaze or EVE.")]
Trained = Annotated[Path, Argument(help="The folder of a finished run.")]
Out = Annotated[Path, Option(metavar="FOLDER", help="Where to write.")]
Data = Annotated[Path, Option(metavar="FOLDER", help="The data sets; see docs/training.md.")]
Steps = Annotated[int, Option(min=1)]
Batch = Annotated[int, Option(min=4, max=8192, help="Eyes in a step.")]
Seed = Annotated[int, Option(min=0)]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Smoke = Annotated[bool, Option("--smoke", help="A few steps of everything, to show that it runs.")]


@app.command()
def render(
    ict: Ict,
    out: Out,
    unityeyes: UnityEyes = None,
    pairs: Annotated[int, Option(min=1, max=20_000_000)] = 50_000,
    seed: Seed = 0,
    workers: Annotated[int | None, Option(min=1, help="Processes.  [default: one a core]")] = None,
) -> None:
    """Render labelled pairs of eyes."""
    from gazeboard_training.render.pairs import render_pairs

    render_pairs(ict, unityeyes, out, pairs, seed, workers)


@app.command()
def patient(ict: Ict, out: Out, unityeyes: UnityEyes = None) -> None:
    """Render the virtual patient's frames."""
    from gazeboard_training.render.patient import render_patient

    render_patient(ict, unityeyes, out)


@app.command()
def crops(video: Path, out: Out) -> None:
    """Cut unlabelled pairs of eyes from a recording, to adapt on."""
    from gazeboard.capture import recordings
    from gazeboard_training.data.folders import write_shards
    from gazeboard_training.data.store import shards_in

    frames = recordings.video(video)
    from gazeboard_training.data.recording import recorded_pairs

    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not write_shards(out, recorded_pairs(frames), first=len(shards_in(out))):
        raise UserError(f"No face was found in {video}.")


@app.command()
def fit(
    eyes: Eyes,
    out: Out,
    network: Annotated[Literal["eye", "lahiri", "kee"], Option(help="Ours, or one of the papers'.")] = "eye",
    start: Annotated[Path | None, Option(metavar="RUN", help="Carry on from this run's network.")] = None,
    real: Annotated[Path | None, Option(metavar="FOLDER", help="Labelled real eyes to mix in.")] = None,
    steps: Steps = 5000,
    batch: Batch = 128,
    learning_rate: Annotated[float | None, Option(min=0, help="[default: 0.004 for a new 'eye', else 0.001]")] = None,
    beta: Annotated[float, Option(min=0, help="The conjugate loss's weight.")] = 0.05,
    seed: Seed = 0,
) -> None:
    """Train a network on labelled eyes."""
    from gazeboard_training import stages
    from gazeboard_training.data.batches import Sampler
    from gazeboard_training.data.folders import open_labelled
    from gazeboard_training.methods.loop import Run
    from gazeboard_training.networks.eye_net import EyeNet
    from gazeboard_training.networks.files import load_network, new_network

    first = load_network(start) if start else new_network(network, seed)
    is_ours = isinstance(first, EyeNet)
    sources = [(Sampler(open_labelled(eyes), with_covered=is_ours), 1 - _REAL_SHARE if real else 1)]
    if real:
        sources.append((Sampler(open_labelled(real), redirected=True, own_offsets=True), _REAL_SHARE))
    rate = (4e-3 if is_ours and not start else 1e-3) if learning_rate is None else learning_rate
    stages.fit(first, sources, Run(out, steps, batch, seed), rate, beta)


@app.command()
def adapt(
    run: Trained,
    source: Annotated[Path, Option(metavar="FOLDER", help="The labelled eyes that it was trained on.")],
    target: Annotated[Path, Option(metavar="FOLDER", help="Real eyes. Their labels are not used.")],
    out: Out,
    method: Literal["gan", "wgan", "gradient-reversal"] = "gan",
    layers: Annotated[str, Option(help="C1 to C5, two of them, FC2 or FC3.")] = "C3+C5",
    preset: Annotated[Literal["small", "paper"], Option(help="The discriminator's size, and the rates.")] = "small",
    steps: Steps = 300,
    batch: Batch = 64,
    seed: Seed = 0,
) -> None:
    """Adapt a trained network to real eyes, adversarially."""
    from gazeboard_training import stages
    from gazeboard_training.data.batches import Sampler
    from gazeboard_training.data.domains import Bordered, Unlabelled, open_eye_rows
    from gazeboard_training.data.folders import open_eyes, open_labelled
    from gazeboard_training.methods.adversarial import PAPER_ADVERSARY, SMALL_ADVERSARY
    from gazeboard_training.methods.loop import Run
    from gazeboard_training.networks.files import load_network

    network, labelled, real = load_network(run), open_labelled(source), Unlabelled(open_eyes(target))
    adversary = replace(PAPER_ADVERSARY if preset == "paper" else SMALL_ADVERSARY, layers=layers.upper())
    like_real = Bordered(Sampler(labelled, open_eye_rows(labelled)), real.border_px())
    stages.adapt(network, like_real, real, Run(out, steps, batch, seed), method, adversary)


@app.command()
def pretrain(
    eyes: Eyes, out: Out, sign_reverse: bool = True, steps: Steps = 2500, batch: Batch = 64, seed: Seed = 0
) -> None:
    """Learn Kee's encoder from pairs of eyes, without their labels. Then `fit --start` it."""
    from gazeboard_training import stages
    from gazeboard_training.data.folders import open_eyes
    from gazeboard_training.methods.loop import Run

    store = open_eyes(eyes)
    stages.pretrain(store, store.rows(), Run(out, steps, batch, seed), sign_reverse=sign_reverse)


@app.command()
def export(run: Trained, out: Annotated[Path, Option(metavar="ONNX")]) -> None:
    """Write a run's network as ONNX, checked against torch."""
    from gazeboard_training.export import export
    from gazeboard_training.networks.files import load_network

    print(f"Wrote {out}, which is within {export(load_network(run), out):.1g} of torch.")


@app.command()
def evaluate(
    eyes: Eyes,
    model: Annotated[Path | None, Option(metavar="ONNX", help="[default: the shipped model]")] = None,
    people: Annotated[str, Option(metavar="A,B", help="Score only these.")] = "",
    as_json: Json = False,
) -> None:
    """Score a model on labelled eyes, in mean degrees from the truth."""
    from gazeboard.tracking.gaze.network import GazeNetwork
    from gazeboard_training.data.folders import open_eyes
    from gazeboard_training.evaluate import evaluate

    network, store = GazeNetwork(model or ShippedModel.ADAPTED.path), open_eyes(eyes, test=True)
    score = evaluate(network.read, store, store.rows(only=people.replace(",", " ").split()))
    print(json.dumps(asdict(score)) if as_json else score)


@app.command()
def reproduce(
    paper: Literal["adaptation", "conjugate"],
    data: Data,
    out: Out = Path("runs"),
    preset: Annotated[Literal["small", "paper"], Option(help="For two cores, or the paper's own scale.")] = "small",
    smoke: Smoke = False,
    seed: Annotated[int, Option(min=0, help="The first seed.")] = 0,
    seeds: Annotated[int | None, Option(min=1, help="How many seeds.  [default: 3, or 1 with --smoke]")] = None,
    development: Annotated[bool, Option("--development", help="Score the development people, not the test.")] = False,
    as_json: Json = False,
) -> None:
    """Train and score every row of a paper's table."""
    from gazeboard_training.data.collection import Collection
    from gazeboard_training.reproduce.adaptation import reproduce_adaptation
    from gazeboard_training.reproduce.conjugate import reproduce_conjugate

    experiment = reproduce_adaptation if paper == "adaptation" else reproduce_conjugate
    each_seed = range(seed, seed + (seeds or (1 if smoke else _SEEDS)))
    table = experiment(Collection(data, out), "smoke" if smoke else preset, each_seed, development=development)
    if os.environ.get("RANK", "0") == "0":
        print(json.dumps(asdict(table)) if as_json else table)


@app.command()
def rebuild(model: ShippedModel, data: Data, out: Out = Path("runs"), smoke: Smoke = False) -> None:
    """Make a shipped model again."""
    from gazeboard_training.data.collection import Collection
    from gazeboard_training.recipes import rebuild

    print(f"Wrote {rebuild(model, Collection(data, out), smoke=smoke)}.")


@app.command()
def words(
    language: Annotated[str, Argument(help="A language's code, such as en.")],
    out: Annotated[Path, Option(metavar="FILE", help="A language pack's words.npz.")],
    sentences: Annotated[Path | None, Option(metavar="FILE", help="UTF-8 text, a sentence a line.")] = None,
    text: Annotated[Path | None, Option(metavar="FOLDER", help="The text collections; see docs/writing.md.")] = None,
) -> None:
    """Count the word trigrams of these sentences and the bedside boards, for prediction."""
    from gazeboard_training.words import corpus, lines_of, write_counts

    close, others = corpus(text, language) if text else ([], [])
    write_counts(language, [*close, *(lines_of(sentences) if sentences else [])], others, out)


@app.command()
def word_network(
    text: Annotated[Path, Option(metavar="FOLDER", help="The text collections; see docs/writing.md.")],
    out: Annotated[Path, Option(metavar="FILE", help="The English pack's words.onnx.")],
) -> None:
    """Train the network that predicts English words. It downloads Pythia-31M, and takes 15 minutes on one core."""
    from gazeboard_training.word_network import examples_in, export, fine_tune, frequencies_in, from_pythia, with_lstm

    examples = examples_in(text)
    frequencies = frequencies_in(examples)
    transformer = from_pythia(list(frequencies), text)
    fine_tune(transformer, examples, frequencies)
    export(with_lstm(transformer, examples, frequencies), list(frequencies), out)
