"""`watch`: records unchanged recursive code, finds its classic mistakes, and makes its page.

    tracer ─▶ steps ─▶ undo, copies, solutions ─▶ page

`values` and `changes` read the snapshots of variables.
"""
