/* The scanner of Own. A rule returns a token that own.y declares, or nothing to skip its text. */

%%

[ \t\r\n]+              /* white space */
"--".*                  /* a comment */

"print"                 { return token::PRINT; }

[0-9]+                  { return token::INTEGER; }

";"                     { return token::SEMICOLON; }
