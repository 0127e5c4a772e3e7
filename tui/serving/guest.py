"""The process behind one browser tab."""

from tui.app import Leybound

if __name__ == "__main__":
    Leybound(guest=True).run()
