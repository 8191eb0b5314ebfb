"""Starts `adapter.py`, once the standard streams are out of its imports' reach."""

import importlib

from tare.channel import channel

channel()
importlib.import_module("adapter")
