"""Serves the function `answer` of the program whose text is its argument.

A request is a line of JSON followed by the files whose sizes it lists. A reply is a line of JSON.
The process ends when its input does.
"""

import json
import os
import sys
from typing import Any

replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # what the libraries print must not pass for a reply
program: dict[str, Any] = {}
exec(sys.argv[1], program)  # noqa: S102 - it is embedded in Setpiece
while line := sys.stdin.buffer.readline():
    request = json.loads(line)
    files = [sys.stdin.buffer.read(size) for size in request["sizes"]]
    try:
        reply = json.dumps(program["answer"](request, files), allow_nan=False)
    except Exception as error:  # noqa: BLE001 - the libraries raise every kind, and the caller is told
        reply = json.dumps({"error": str(error).strip().split("\n")[0] or type(error).__name__})
    print(reply, file=replies, flush=True)
