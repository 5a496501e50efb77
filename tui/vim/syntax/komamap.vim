" Vim syntax for koma's maps. tests/cli/vim_test.c holds these lists to the language.

if exists('b:current_syntax')
  finish
endif

let s:declarations =<< trim END
  actor backdrop bar button color const frame icons ink kind marker on paint particles picture
  player players scene script sprite status text tile title var
END
let s:naming = ['button color const kind marker particles picture scene script sprite var']
let s:statements =<< trim END
  ask assert break call choose continue else end finish for go hide if leave let log option push
  remove restart return say set show spawn stop visit wait walk while
  ambient burst emit fade flash fog freeze goal light shake sky thaw tint trail weather
END
let s:triggers =<< trim END
  action every join leave press quit release start step touch wall
END
let s:functions =<< trim END
  abs actor_at actors angle copy cos count distance find floor held len max min pop push random
  repeat round says sees sin slice solid sqrt tile
END
let s:settings =<< trim END
  ahead ambient anchor at background bold bounce camera circle color cooldown count curve cutscene
  dim dir drag drift emit empty extend fade fall floor fog from frozen gap glow gravity ground
  hidden ignore jump key kind label layer length life light max-speed mirror move offset oneway
  opaque parallax period polygon portrait pushable reach rect repeat rest reverse segment shadow
  sight sky solid speaker speed spread sprite stars sticky streak symbol tag target text trail vary
  weather width wrap
END
let s:values =<< trim END
  false finished lost none other player self spawned talking tick true won
END
let s:joiners =<< trim END
  and at cancel for forget if in is keep not of off or out over reset reveal step to
END

" Matches any of the words, whole. A name may go on in another script, where \> would end it.
function! s:Any(lines) abort
  return '\%(' . join(split(join(a:lines)), '\|') . '\)\k\@!'
endfunction

syntax case ignore
syntax iskeyword @,48-57,_,192-255
syntax sync minlines=1

" Of two matches that start at one place, the later wins. Names come first, and take a whole word
" so that no keyword is found within one.
syntax match komaName /\k\+\|\.\k\+/
syntax match komaNumber /\d\+\%(\.\d\+\)\=\k\@!/
syntax match komaColor /#\x\{6}\k\@!/
execute 'syntax match komaValue /' . s:Any(s:values) . '/'
execute 'syntax match komaJoiner /' . s:Any(s:joiners) . '/'
execute 'syntax match komaFunction /' . s:Any(s:functions) . '\ze\s*(/'
execute 'syntax match komaSetting /\s\@1<=' . s:Any(s:settings) . '\ze==\@!/'
syntax region komaText start=/"/ skip=/\\./ end=/"/ oneline
      \ contains=komaEscape,komaMarkup,komaField
" A label is shown as it is written, so it has no markup.
syntax region komaLabel start=/\%(\<label=\)\@6<="/ skip=/\\./ end=/"/ oneline contained
      \ contains=komaEscape
syntax match komaComment '//.*' contains=@Spell
syntax cluster komaExpression
      \ contains=komaName,komaNumber,komaValue,komaJoiner,komaFunction

syntax region komaField matchgroup=komaMarkup start=/{/ end=/}/ contained oneline
      \ contains=@komaExpression,komaText
syntax match komaMarkup /\C#[nrb<>=^v.#]\|#\[[^]"]*]\|{{\|}}/ contained
syntax match komaEscape /\\["\\]/ contained

" A setting with no value is one only in a declaration: in a script it is some variable.
execute 'syntax match komaFlag /\s\@1<=' . s:Any(s:settings) . '\ze\%(\s\|$\)/ contained'
execute 'syntax match komaStatement /^\s*' . s:Any(s:statements) . '/'
execute 'syntax region komaDeclared matchgroup=komaDeclaration start=/^\s*'
      \ . s:Any(s:declarations) . '/ end=/$/ oneline keepend'
      \ 'contains=@komaExpression,komaColor,komaFlag,komaSetting,komaText,komaComment,'
      \ . 'komaLabel,komaTrigger,komaSymbol,komaNewName'
execute 'syntax match komaNewName /\%(^\s*' . s:Any(s:naming) . '\s\+\)\@20<=\%(\k\|-\)\+/ contained'
execute 'syntax match komaTrigger /\%(^\s*on\s\+\)\@<=' . s:Any(s:triggers) . '/ contained'
" A tile's symbol may be a quote.
syntax match komaSymbol /\%(^\s*tile\s\+\|\<symbol=\|\<floor=\)\@<=\%(" "\|\S\ze\%(\s\|$\)\)/ contained

syntax region komaRow matchgroup=komaBar start=/^\s*|/ end=/$/ oneline
syntax match komaHeader /^\s*koma-map\s\+\d\+/

highlight default link komaHeader PreProc
highlight default link komaDeclaration Type
highlight default link komaTrigger Special
highlight default link komaStatement Statement
highlight default link komaJoiner Operator
highlight default link komaFunction Function
highlight default link komaSetting Identifier
highlight default link komaFlag Identifier
highlight default link komaValue Constant
highlight default link komaNumber Number
highlight default link komaColor Constant
highlight default link komaSymbol Character
highlight default link komaText String
highlight default link komaLabel String
highlight default link komaMarkup Special
highlight default link komaEscape SpecialChar
highlight default link komaComment Comment
highlight default link komaBar Delimiter

let b:current_syntax = 'komamap'
