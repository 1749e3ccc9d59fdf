"""Answers the requests of `herald-voice speak MODEL VOICES` with Python's kokoro-onnx."""

import importlib
import json
import sys


def send(line: dict[str, int | bool], payload: bytes = b"") -> None:
    text = json.dumps(line, separators=(",", ":"))
    sys.stdout.buffer.write(text.encode() + b"\n" + payload)
    sys.stdout.buffer.flush()


def main() -> None:
    model, voices = sys.argv[1:]
    # By name, so that the script can be type-checked without the package.
    kokoro = importlib.import_module("kokoro_onnx").Kokoro(model, voices)
    for line in sys.stdin:
        samples, _rate = kokoro.create(**json.loads(line))
        pcm: bytes = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        send({"samples": len(samples)}, pcm)
        send({"done": True})


if __name__ == "__main__":
    main()
