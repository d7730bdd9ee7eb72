from truncata.cli import run

run()
