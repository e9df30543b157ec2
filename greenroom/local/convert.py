"""Turn a SmolLM checkpoint into the GGUF file that Ollama runs, since it cannot import SmolLM3.

The file is laid out as a Llama 4 with no experts, which is the same network. Under its own name
it would run on Ollama's older engine, which cannot keep several cached prefixes at once, and
each role would throw away the others' prompts.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray

NEVER = 1_000_000  # As "every nth layer".


def convert(checkpoint: Path, target: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama4")
    _add_shape(writer, config)
    _add_vocabulary(writer, checkpoint)
    _add_weights(writer, checkpoint, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head = config["hidden_size"] // config["num_attention_heads"]
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head)
    writer.add_value_length(head)
    writer.add_rope_dimension_count(head)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_uint32("llama4.attention.head_dim", head)
    writer.add_uint32("llama4.no_rope_interval", config.get("no_rope_layer_interval", NEVER))
    # What Llama 4 has and SmolLM lacks.
    writer.add_interleave_moe_layer_step(NEVER)
    writer.add_uint32("llama4.attention.chunk_size", config["max_position_embeddings"])
    writer.add_bool("llama4.attention.temperature_tuning", False)
    writer.add_bool("llama4.use_qk_norm", False)


def _add_vocabulary(writer: gguf.GGUFWriter, checkpoint: Path) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    control = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = {number: text for text, number in tokenizer["model"]["vocab"].items()} | control
    numbers = range(len(tokens))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_list([tokens[number] for number in numbers])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if n in control else gguf.TokenType.NORMAL for n in numbers]
    )
    special = gguf.SpecialVocab(checkpoint, load_merges=True)
    special.chat_template = None  # Ollama is given its own, with thinking off.
    special.add_special_token["bos"] = False
    special.add_to_gguf(writer, quiet=True)


def _add_weights(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for shard in sorted(checkpoint.glob("*.safetensors")):
        for source, tensor in SafetensorsLocal(shard).tensors.items():
            name = names.get_name(source, try_suffixes=[".weight"]) or source
            raw = np.asarray(tensor.mmap_bytes()).reshape(*tensor.shape[:-1], -1)
            weights = gguf.dequantize(raw, Precision[tensor.dtype])
            if count := heads.get(source.split(".")[-2]):
                weights = _interleave(weights, count)
            kind = _precision(name, weights)
            writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def _interleave(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """GGUF rotates neighbouring rows of a head, where the checkpoint rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _precision(name: str, weights: NDArray[np.float32]) -> Precision:
    if weights.ndim == 1:
        return Precision.F32
    if name == "token_embd.weight":  # It is also the output layer, where four bits show.
        return Precision.Q8_0
    return Precision.Q4_0


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
