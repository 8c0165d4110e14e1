import json
import sys


def serve(*functions):
    """A call for each line of input, and a line for its result. An error is its last line, as a user would read it."""
    by_name = {function.__name__: function for function in functions}
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            reply = {"result": by_name[name](*arguments)}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply, default=str), file=replies, flush=True)


def rows_of(records):
    return [list(record.values()) for record in records]
