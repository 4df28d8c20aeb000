"""Writes a Llama model from the Hugging Face Hub, in the first folder, as the GGUF file that is the second argument."""

import json
import sys
from pathlib import Path

import gguf
import numpy
import safetensors

folder, out = Path(sys.argv[1]), sys.argv[2]
config, words, chat = (json.loads((folder / f"{it}.json").read_text()) for it in ("config", "tokenizer", "tokenizer_config"))
heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]

writer = gguf.GGUFWriter(out, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(shared_heads)
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

tokens = sorted(words["model"]["vocab"], key=words["model"]["vocab"].get)
special = {it["content"] for it in words["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if it in special else gguf.TokenType.NORMAL for it in tokens])
writer.add_token_merges(words["model"]["merges"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, stored in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
    # A bfloat16 is the upper half of a float.
    tensor = (numpy.frombuffer(stored["data"], "<u2").astype("<u4") << 16).view("<f4").reshape(stored["shape"])
    if count := {"q_proj": heads, "k_proj": shared_heads}.get(name.split(".")[-2]):
        # llama.cpp rotates neighbouring pairs, and the Hub's model the two halves of a head.
        tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(tensor, kind), raw_dtype=kind)
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
