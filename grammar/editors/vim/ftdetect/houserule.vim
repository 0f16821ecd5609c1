" Other programs have .rules files too, so one counts only if it is empty or has a pack line.
autocmd BufRead,BufNewFile *.rules
      \ if line2byte(2) <= 2 && line('$') == 1 || search('\c^\s*pack\s', 'cnw') | set filetype=houserule | endif
