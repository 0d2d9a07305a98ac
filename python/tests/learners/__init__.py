"""Solutions to the usual problems, in the styles that people write. Each public function is one of them.

`gives` states its answer. A comment marks each line that `test_mistakes.py` breaks in turn:

    path.pop()                  # undo: path                 the line is removed
    found.append(path[:])       # copy: path[:] -> path      the one is replaced by the other
"""


def gives(answer):
    def mark(function):
        function.answer = answer
        return function

    return mark
