target:
  sources: [java]
programs:
  TOPUP: # a screen, as JSON Lines
    target: { main: wallet.TopUp }
  BONUS: # a program that is linked to, as a method
    target: { method: { name: wallet.Bonus.link } }
