from daybreak.cli import main

main()
