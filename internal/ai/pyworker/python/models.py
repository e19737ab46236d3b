"""Scores and captions pictures for Setpiece, with the models' own libraries."""

import hashlib
import importlib
import importlib.util
import io
import os
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from PIL import Image

DEVICE = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"

# ImageReward's timm is too old for transformers, which would fail in any model that is made of others.
transformers.utils.import_utils._timm_available = False


def revision(name: str, file: str) -> str:
    """Tells one state of a model from another: by its commit, or by the files of its folder."""
    if os.path.isdir(name):
        files = sorted((f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in Path(name).iterdir() if f.is_file())
        return "folder " + hashlib.sha256(repr(files).encode()).hexdigest()[:12]
    return Path(str(try_to_load_from_cache(name, file))).parent.name


def require_weights(missing: list[str]) -> None:
    """The libraries fill missing weights at random, which would give scores that mean nothing."""
    if missing:
        raise ValueError(f"its checkpoint lacks {len(missing)} weights, such as {missing[0]}")


def pretrained(name: str, dtype: torch.dtype = torch.float32) -> Any:
    """Loads the class that a model names."""
    architecture = transformers.AutoConfig.from_pretrained(name).architectures[0]
    model, found = getattr(transformers, architecture).from_pretrained(name, output_loading_info=True, torch_dtype=dtype)
    require_weights(found["missing_keys"])
    return model.to(DEVICE).eval()


class Clip:
    """The cosine between a text and each picture, times 100, by CLIP or a model of its kind."""

    def __init__(self, name: str) -> None:
        self.model = pretrained(name)
        if not (hasattr(self.model, "get_text_features") and hasattr(self.model.config, "vision_config")):
            raise ValueError(f"it is a {self.model.config.model_type} model, which does not compare texts with pictures")
        self.processor = transformers.AutoProcessor.from_pretrained(name, use_fast=False)
        self.revision = revision(name, "config.json")

    def __call__(self, text: str, pictures: list[Image.Image]) -> dict[str, Any]:
        config = self.model.config
        # SigLIP reads a text's last position, and so was trained on padded texts.
        padding = "max_length" if config.model_type.startswith("siglip") else "longest"
        longest = config.text_config.max_position_embeddings
        words = self.processor.tokenizer([text], padding=padding, truncation=True, max_length=longest, return_tensors="pt")
        pixels = self.processor.image_processor(pictures, return_tensors="pt")
        wanted = self.model.get_text_features(**words.to(DEVICE))
        seen = self.model.get_image_features(**pixels.to(DEVICE))
        return {"scores": (100 * torch.nn.functional.cosine_similarity(seen, wanted)).tolist()}


def image_reward_class() -> Any:
    """Imports the model alone. The package's own start-up needs its training stack, and a module that PyPI lacks."""
    for name in ("ImageReward", "ImageReward.models"):
        spec = importlib.util.find_spec(name)
        if spec is None:
            raise ModuleNotFoundError("the image-reward package is not installed")
        sys.modules[name] = importlib.util.module_from_spec(spec)
    return importlib.import_module("ImageReward.ImageReward").ImageReward


class Reward:
    """ImageReward's score of each picture for a text."""

    WEIGHTS, CONFIG = "ImageReward.pt", "med_config.json"

    def __init__(self, name: str) -> None:
        config, weights = (
            os.path.join(name, file) if os.path.isdir(name) else hf_hub_download(name, file) for file in (self.CONFIG, self.WEIGHTS)
        )
        state = torch.load(weights, map_location="cpu", weights_only=True)
        self.model = image_reward_class()(med_config=config, device=DEVICE)
        missing = self.model.load_state_dict(state, strict=False).missing_keys
        require_weights([key for key in missing if not key.endswith("position_ids")])
        self.model.to(DEVICE).eval()
        self.revision = revision(name, self.WEIGHTS)

    def __call__(self, text: str, pictures: list[Image.Image]) -> dict[str, Any]:
        return {"scores": [self.model.score(text, picture) for picture in pictures]}


class Captioner:
    """A caption for each picture by BLIP or BLIP-2, sampled as in T3Bench but from a fixed seed, or by a chat model such as SmolVLM."""

    def __init__(self, name: str) -> None:
        self.model = pretrained(name, torch.bfloat16 if DEVICE == "cuda" else torch.float32)
        self.processor = transformers.AutoProcessor.from_pretrained(name, use_fast=False)
        self.revision = revision(name, "config.json")

    def __call__(self, _: str, pictures: list[Image.Image]) -> dict[str, Any]:
        torch.manual_seed(0)
        if getattr(self.processor, "chat_template", None):
            return {"captions": [self.chat(picture) for picture in pictures]}
        captions = []
        for picture in pictures:
            pixels = self.processor(images=picture, return_tensors="pt").to(DEVICE, self.model.dtype)
            tokens = self.model.generate(**pixels, do_sample=True, top_p=0.9, num_beams=5, max_new_tokens=30)
            captions.append(self.processor.decode(tokens[0], skip_special_tokens=True).strip())
        return {"captions": captions}

    def chat(self, picture: Image.Image) -> str:
        asked = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "Caption this picture in one short sentence."}]}]
        text = self.processor.apply_chat_template(asked, add_generation_prompt=True)
        self.processor.image_processor.do_image_splitting = False  # one tile holds a view
        given = self.processor(text=text, images=[picture], return_tensors="pt").to(DEVICE, self.model.dtype)
        tokens = self.model.generate(**given, do_sample=False, max_new_tokens=30)
        return str(self.processor.decode(tokens[0, given["input_ids"].shape[1] :], skip_special_tokens=True)).strip()


KINDS = {"clip": Clip, "reward": Reward, "captioner": Captioner}
loaded: dict[tuple[str, str], Any] = {}


def answer(request: dict[str, Any], files: list[bytes]) -> dict[str, Any]:
    key = (request["kind"], request["model"])
    if key not in loaded:
        loaded[key] = KINDS[request["kind"]](request["model"])
    reply = {"revision": loaded[key].revision, "device": DEVICE}
    if files:
        with torch.inference_mode():
            reply |= loaded[key](request["text"], [Image.open(io.BytesIO(file)).convert("RGB") for file in files])
    return reply
