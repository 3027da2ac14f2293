"""Tiny stanza models, laid out as a download would be, so that tests run its real pipeline."""

import dataclasses
import json
import string

TAGGED = [
    "Ada/B-PERSON Lovelace/I-PERSON 's/E-PERSON notes reached London/S-GPE in 1843/S-DATE .",
    "We saw the/B-GPE United/I-GPE Kingdom/E-GPE",
    "Nintendo/S-ORG sold three/S-CARDINAL to the/S-ORG mayor .",
]


def make_models(folder):
    import torch

    models = {"tokenize": "toy", "ner": "toy", "coref": "toy"}
    resources = {name: {"toy": {}} for name in models} | {"packages": {"default": models}}
    for name in models:
        (folder / "en" / name).mkdir(parents=True)
    (folder / "resources.json").write_text(json.dumps({"en": resources}))
    with torch.random.fork_rng():
        torch.manual_seed(0)
        _train_tagger(folder / "en" / "ner" / "toy.pt")
        _make_resolver(folder / "bert", folder / "en" / "coref" / "toy.pt")


def _train_tagger(path):
    """It learns `TAGGED` by heart."""
    from stanza.models.common.doc import Document
    from stanza.models.ner.data import DataLoader
    from stanza.models.ner.trainer import Trainer
    from stanza.models.ner_tagger import parse_args

    options = (
        "--shorthand en_toy --no_pretrain --word_emb_dim 0 --char_emb_dim 16 --char_hidden_dim 16 "
        "--hidden_dim 16 --dropout 0 --word_dropout 0 --optim adam --lr 0.03"
    )
    arguments = parse_args(options.split())
    sentences = [
        [{"text": text, "ner": tag or "O"} for text, _, tag in (w.partition("/") for w in words)]
        for words in map(str.split, TAGGED)
    ]
    batches = DataLoader(Document(sentences), len(TAGGED), arguments)
    trainer = Trainer(args=arguments, vocab=batches.vocab, device="cpu")
    for _ in range(60):
        trainer.update(batches[0])
    trainer.save(path)


def _make_resolver(bert, path):
    """Its weights are random, so its clusters are well formed and mean nothing."""
    from stanza.models.coref.config import Config
    from stanza.models.coref.model import CorefModel
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    pieces += [f"##{letter}" for letter in letters]
    bert.mkdir(parents=True, exist_ok=True)
    (bert / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizer(str(bert / "vocab.txt")).save_pretrained(bert)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(
        bert
    )
    blanks = {int: 8, float: 0.0, bool: False, str: ""}
    fields = {field.name: blanks.get(field.type, {}) for field in dataclasses.fields(Config)}
    fields |= {
        "bert_model": str(bert),
        "device": "cpu",
        "sp_embedding_size": 64,
        "bert_window_size": 512,
        "a_scoring_batch_size": 512,
        "full_pairwise": True,
        "singletons": True,
        "clusters_starts_are_singletons": True,
    }
    model = CorefModel(config=Config(**fields), build_optimizers=False)
    model.save_weights(str(path), save_optimizers=False)
