"""What torch's networks share: their device, and their files, which are safetensors with a JSON header."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
import torch
from safetensors import safe_open
from safetensors.torch import save

from gistline.models.files import write

Header = TypeVar("Header")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Where the hardware has it, it is several times faster than float32. Elsewhere it is far slower."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


@contextmanager
def serving() -> Iterator[None]:
    """No gradients, and no oneDNN, which keeps a kernel for every size of batch and so grows by gigabytes."""
    with torch.inference_mode(), torch.backends.mkldnn.flags(enabled=False, allow_tf32=None):
        yield


def write_tensors(path: Path, tensors: Mapping[str, torch.Tensor], header: object) -> None:
    metadata = {"header": msgspec.json.encode(header).decode()}
    write(path, save({name: tensor.cpu() for name, tensor in tensors.items()}, metadata))


def read_tensors(path: Path, header_type: type[Header]) -> tuple[dict[str, torch.Tensor], Header]:
    """For use in a reader that is given to `files.load` or `files.read`, which explain its errors."""
    with safe_open(path, "pt") as file:
        header = msgspec.json.decode((file.metadata() or {}).get("header", ""), type=header_type)
        return {name: file.get_tensor(name) for name in file.keys()}, header  # noqa: SIM118
