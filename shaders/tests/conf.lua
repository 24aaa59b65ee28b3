function love.conf(game)
  game.gammacorrect = os.getenv("GAMMA_CORRECT") ~= nil
  game.modules.audio, game.modules.joystick = false, false
  game.window.width, game.window.height = 512, 96
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end
