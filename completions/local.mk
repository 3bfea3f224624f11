# Where each shell looks, under the prefix.
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
dist_bashcompletion_DATA = completions/frond
dist_zshcompletion_DATA = completions/_frond
dist_fishcompletion_DATA = completions/frond.fish
