/* Unambiguous, but in none of the five classes: choosing between x and y takes two tokens of lookahead. */
%%
start: x 'b' 'c' | y 'b' 'd' ;
x: 'a' ;
y: 'a' ;
