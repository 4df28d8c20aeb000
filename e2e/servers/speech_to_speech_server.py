"""Runs Hugging Face's `speech-to-speech` command, with its own code unchanged, on a machine that cannot fetch its models.

Its language model and its voice are reached over HTTP, so it needs PyTorch only for the voice detector, which never gets audio
from the guide. Sentences are split without NLTK's downloaded tables.
"""

import sys
from unittest.mock import MagicMock

import nltk
from nltk.tokenize import PunktSentenceTokenizer
from transformers import HfArgumentParser  # noqa: F401. It must load before PyTorch is replaced.

nltk.download = lambda name: None
nltk.sent_tokenize = lambda text, language="": PunktSentenceTokenizer().tokenize(text)
torch = sys.modules["torch"] = MagicMock(Tensor=type("Tensor", (), {}))
torch.hub.load.return_value = (MagicMock(), None)

from speech_to_speech.cli import main

main()
