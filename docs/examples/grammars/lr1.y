/* LR(1), but not LALR(1): the states after `a c` and after `b c` have the same items, and merging them is a mistake. */
%%
start: 'a' x 'd' | 'b' y 'd' | 'a' y 'e' | 'b' x 'e' ;
x: 'c' ;
y: 'c' ;
