"""Builds tiny models of each architecture, and says what their libraries make of some pictures.

usage: tiny.py FOLDER TEXT PICTURE...

The weights are random. FOLDER gets clip/, blip/, blip2/, reward/, partial/ and expected.json. It
also gets a copy of the ImageReward package, whose image encoder has a fixed size, with that size
cut down; put FOLDER on PYTHONPATH to use it.
"""

import importlib.util
import json
import shutil
import string
import sys
from pathlib import Path
from typing import Any

import torch
import transformers as tf
from PIL import Image

LAYERS = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
VISION = {**LAYERS, "image_size": 224, "patch_size": 32, "initializer_range": 0.2}
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "red", "blue", "cube", "ball", "on", "table"]


def save(folder: Path, *parts: Any) -> None:
    for part in parts:
        part.save_pretrained(folder)


def bert_tokenizer(folder: Path) -> Any:
    (folder / "vocab.txt").write_text("\n".join(WORDS))
    return tf.BertTokenizer(folder / "vocab.txt")


def clip(folder: Path, text: str, pictures: list[Image.Image]) -> list[float]:
    tokens = [c + end for c in string.ascii_lowercase for end in ("", "</w>")] + ["<|startoftext|>", "<|endoftext|>"]
    (folder / "vocab.json").write_text(json.dumps({token: i for i, token in enumerate(tokens)}))
    (folder / "merges.txt").write_text("#version: 0.2\n")
    processor = tf.CLIPProcessor(tf.CLIPImageProcessor(), tf.CLIPTokenizer(folder / "vocab.json", folder / "merges.txt"))
    words = {**LAYERS, "vocab_size": len(tokens), "bos_token_id": len(tokens) - 2, "eos_token_id": len(tokens) - 1}
    model = tf.CLIPModel(tf.CLIPConfig(text_config=words, vision_config=VISION, projection_dim=16)).eval()
    save(folder / "clip", model, processor)
    save(folder / "partial", processor)
    model.save_pretrained(folder / "partial", state_dict={k: v for k, v in model.state_dict().items() if "text_projection" not in k})
    logits = model(**processor(text=[text], images=pictures, return_tensors="pt")).logits_per_image
    return (100 * logits[:, 0] / model.logit_scale.exp()).tolist()


def captioners(folder: Path) -> None:
    tokenizer, pixels = bert_tokenizer(folder), tf.BlipImageProcessor(size={"height": 224, "width": 224})
    words = {**LAYERS, "vocab_size": len(WORDS), "encoder_hidden_size": 32, "bos_token_id": 2, "sep_token_id": 3}
    blip = tf.BlipForConditionalGeneration(tf.BlipConfig(text_config=words, vision_config=VISION))
    save(folder / "blip", blip, tf.BlipProcessor(pixels, tokenizer))
    t5 = tf.T5Config(vocab_size=len(WORDS), d_model=32, d_kv=8, d_ff=32, num_layers=1, decoder_start_token_id=0, bos_token_id=2)
    config = tf.Blip2Config(VISION, {**LAYERS, "vocab_size": len(WORDS)}, t5.to_dict(), num_query_tokens=2)
    save(folder / "blip2", tf.Blip2ForConditionalGeneration(config), tf.Blip2Processor(pixels, tokenizer))


def reward(folder: Path, text: str, pictures: list[Image.Image]) -> list[float]:
    installed = importlib.util.find_spec("ImageReward")
    assert installed and installed.origin
    package = shutil.copytree(Path(installed.origin).parent, folder / "ImageReward")
    for start in ("__init__.py", "models/__init__.py"):
        (package / start).write_text("")
    save(folder / "bert", bert_tokenizer(folder))
    source = package / "models/BLIP/blip.py"
    cut = source.read_text().replace("= 1024", "= 32").replace("depth=24", "depth=1").replace("patch_size=16", "patch_size=56")
    source.write_text(cut.replace("'bert-base-uncased'", repr(str(folder / "bert"))))
    sys.path.insert(0, str(folder))
    (folder / "reward").mkdir()
    config = folder / "reward/med_config.json"
    config.write_text(json.dumps({**LAYERS, "hidden_size": 768, "vocab_size": len(WORDS) + 2, "add_cross_attention": True}))
    model = importlib.import_module("ImageReward.ImageReward").ImageReward(str(config)).eval()
    for name, weights in model.named_parameters():
        if name.startswith("mlp") and "weight" in name:
            torch.nn.init.normal_(weights, std=0.1)  # as it starts, it gives every picture the same score
    torch.save(model.state_dict(), folder / "reward/ImageReward.pt")
    return [model.score(text, picture) for picture in pictures]


def main() -> None:
    folder, text, pictures = Path(sys.argv[1]), sys.argv[2], [Image.open(path).convert("RGB") for path in sys.argv[3:]]
    torch.manual_seed(1)
    with torch.no_grad():
        expected = {"clip": clip(folder, text, pictures), "reward": reward(folder, text, pictures)}
        captioners(folder)
    (folder / "expected.json").write_text(json.dumps(expected))


main()
