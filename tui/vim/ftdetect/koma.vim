" Knows koma's files by their first line, since Vim takes *.map for another format.

function! s:Detect() abort
  let l:kind = matchstr(getline(1), '\c^\%ufeff\=\s*koma-\zs\%(map\|replay\)\ze\s')
  if !empty(l:kind) && &filetype !=? 'koma' . l:kind
    let &l:filetype = 'koma' . tolower(l:kind)
  endif
endfunction

autocmd BufRead,BufWritePost,StdinReadPost * call s:Detect()
