"""Tiny random backbones, and models on them."""

from functools import cache

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

from linked_wikitext.core.graph import Graph
from linked_wikitext.kglm.data.world import World
from linked_wikitext.kglm.presets import HEAD_PRESETS
from linked_wikitext.kglm.pretrained.copy_candidates import CopyCandidates
from linked_wikitext.kglm.pretrained.cues import CueWords
from linked_wikitext.kglm.pretrained.heads import Heads
from linked_wikitext.kglm.pretrained.model import Draft, ForwardPass, PretrainedKGLM
from linked_wikitext.kglm.pretrained.prefix import Prefix
from linked_wikitext.kglm.pretrained.questions.encoder import load_encoder
from linked_wikitext.kglm.pretrained.questions.paths import QuestionReader
from linked_wikitext.kglm.run import QUESTIONS, READY_FOLDER
from linked_wikitext.lang.word_vectors import WORD_VECTORS_FILE

END = "<|end|>"
WORDS = CueWords(WORD_VECTORS_FILE)


def word_tokenizer(pieces):
    vocabulary = {piece.replace(" ", "Ġ"): n for n, piece in enumerate([END, "(", *pieces])}
    return _by_bytes(Tokenizer(models.WordLevel(vocabulary, END)))


def learned_tokenizer(texts, size):
    tokenizer = _by_bytes(Tokenizer(models.BPE()))
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=size, special_tokens=[END], initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def _by_bytes(tokenizer):
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def wrapped(tokenizer):
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token=END)


def save_backbone(folder, tokenizer, window, seed=0):
    torch.manual_seed(seed)
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": window}
    marks = {"bos_token_id": 0, "eos_token_id": 0}
    config = GPT2Config(
        vocab_size=tokenizer.get_vocab_size(), initializer_range=0.2, **sizes, **marks
    )
    GPT2LMHeadModel(config).save_pretrained(folder)
    wrapped(tokenizer).save_pretrained(folder)
    return folder


def candidates_of(kb, tokenizer):
    return CopyCandidates(
        World(Graph(kb, 100), kb.entities.values, len(kb.entities)), tokenizer, WORDS
    )


@cache
def reader():
    return QuestionReader(load_encoder(READY_FOLDER / QUESTIONS))


def random_model(backbone, kb, follows_edges=True):
    torch.manual_seed(0)
    heads = Heads(backbone, HEAD_PRESETS["tiny"], follows_edges=follows_edges)
    heads.words.calibrate(backbone.read([2, 3, 4, 2, 4, 3, 3]).states)
    for weights in heads.parameters():
        torch.nn.init.normal_(weights, std=0.02)
    if follows_edges:
        heads.facts.by_cues[-1].bias.data += 1.3  # Or copies would be too rare to show a fault.
    candidates = candidates_of(kb, backbone.tokenizer)
    return PretrainedKGLM(backbone, heads.eval(), candidates, reader() if follows_edges else None)


def probabilities(model, pieces):
    prefix = Prefix(model.candidates, pieces)
    return ForwardPass(model, prefix, model.backbone.read(pieces).states).probabilities


def draft_of(model, pieces):
    return Draft(model, Prefix(model.candidates, pieces), model.backbone.read(pieces))
