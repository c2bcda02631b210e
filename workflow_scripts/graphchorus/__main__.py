from graphchorus.cli import main

main()
