from model_scraper.cli import main

raise SystemExit(main())
