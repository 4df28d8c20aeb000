// The value of a file's last statement is what an injection gives back.
Nesting.own();
