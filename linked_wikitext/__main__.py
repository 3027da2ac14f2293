from linked_wikitext.cli import main

if __name__ == "__main__":
    main(prog_name="linked-wt2")
