"""Train the Greek recogniser: python -m training.greek_ocr /usr/share/fonts.

It needs `pip install torch onnx` and the fonts that `training/fonts.py` lists. The network is
convolutional throughout, and learns with the CTC loss (Graves et al., ICML 2006).
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from recommend.ocr.alphabet import CLASSES
from recommend.ocr.greek import HEIGHT, MODEL, scaled, standardised
from training.lines import Lines

BATCH = 32
CHANNELS = 160
Example = tuple[np.ndarray, str]


class Network(nn.Module):
    """Scores each class at every fourth column of a line."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _layer(1, 32, (5, 5), stride=(2, 2)),
            _layer(32, 64, (3, 3), stride=(2, 2)),
            _layer(64, 64, (3, 3)),
            _layer(64, 96, (3, 3), stride=(2, 1)),
            nn.Conv2d(96, CHANNELS, (HEIGHT // 8, 1), bias=False),
            nn.BatchNorm2d(CHANNELS),
            nn.ReLU(),
        )
        self.context = nn.ModuleList(_layer(CHANNELS, CHANNELS, (1, 5)) for _ in range(3))
        self.classes = nn.Conv2d(CHANNELS, len(CLASSES), 1)

    def forward(self, lines: torch.Tensor) -> torch.Tensor:
        features = self.shapes(lines)
        for layer in self.context:
            features = features + layer(features)
        return self.classes(features)[:, :, 0]


def _layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int] = (1, 1)
) -> nn.Module:
    padding = (kernel[0] // 2, kernel[1] // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def generate(font_folder: Path, count: int) -> list[Example]:
    lines = Lines(font_folder, seed=0)
    return [(scaled(line), text) for line, text in (lines.draw() for _ in range(count))]


def batches(examples: list[Example], chance: random.Random) -> list[list[Example]]:
    """Lines of about one width go together, which spares padding."""
    ordered = sorted(examples, key=lambda example: (example[0].shape[1] // 16, chance.random()))
    groups = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    chance.shuffle(groups)
    return groups


def loss_of(network: Network, batch: list[Example]) -> torch.Tensor:
    width = (max(grey.shape[1] for grey, _ in batch) // 16 + 1) * 16
    lines = torch.from_numpy(np.stack([standardised(grey, width) for grey, _ in batch]))
    # Each epoch sees a line at another contrast and offset.
    lines = lines.roll(int(torch.randint(4, ())), 3) * (0.75 + torch.rand(len(batch), 1, 1, 1) / 2)
    with torch.autocast("cpu", torch.bfloat16):
        scores = network(lines.contiguous(memory_format=torch.channels_last))
    return nn.functional.ctc_loss(
        scores.float().permute(2, 0, 1).log_softmax(2),
        torch.tensor([CLASSES.index(letter) for _, text in batch for letter in text]),
        [scores.shape[2]] * len(batch),
        [len(text) for _, text in batch],
        zero_infinity=True,
    )


def train(examples: list[Example], epochs: int) -> Network:
    chance = random.Random(0)
    steps = [batch for _ in range(epochs) for batch in batches(examples, chance)]
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, len(steps), pct_start=0.1)
    losses = []
    for step, batch in enumerate(steps, 1):
        optimiser.zero_grad()
        loss = loss_of(network, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            recent, seconds = np.mean(losses[-250:]), time.process_time()
            print(f"step {step} of {len(steps)}: loss {recent:.3f}, {seconds:.0f} s", flush=True)
    return network.eval()


def export(network: Network, path: Path) -> None:
    """Write the network with its weights in 16 bits, which halves the file."""
    torch.onnx.export(
        nn.Sequential(network, nn.Softmax(1)).eval(),
        (torch.zeros(1, 1, HEIGHT, 64),),
        path,
        input_names=["lines"],
        output_names=["chances"],
        dynamic_axes={"lines": {3: "width"}, "chances": {2: "columns"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    for weights in model.graph.initializer:
        name, halved = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halved, f"{name}.half"))
        cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.save(model, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder that holds the fonts, at any depth")
    parser.add_argument("--lines", type=int, default=200_000)
    parser.add_argument("--epochs", type=int, default=2)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    export(train(generate(arguments.fonts, arguments.lines), arguments.epochs), MODEL)


if __name__ == "__main__":
    main()
