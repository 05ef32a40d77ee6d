"""Run by binary.py: reads a recording from standard input, and prints it as JSON."""

import json
import sys

import ms_toollib

_MINE = -1


def describe(kind: str, data: bytes) -> dict[str, object] | None:
    video = getattr(ms_toollib, kind.title() + "Video")(raw_data=data)
    video.parse()
    if not video.row:  # as other versions of MVF come out
        return None
    video.analyse()
    mice = [
        (each.time, each.event.unwrap_mouse()) for each in video.events if each.event.is_mouse()
    ]
    size, rows = video.pix_size, video.board
    return {
        "width": video.column,
        "height": video.row,
        "mines": [(x, y) for y in range(video.row) for x, n in enumerate(rows[y]) if n == _MINE],
        "won": video.is_completed,
        "events": [
            (round(1000 * time), mouse.mouse, mouse.x // size, mouse.y // size)
            for time, mouse in mice
            if mouse.mouse != "mv"
        ],
    }


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # an abort must leave no file behind
    print(json.dumps(describe(sys.argv[1], sys.stdin.buffer.read())))
