-- Runs the manual's game for one frame, and saves the window.

require("game")
local draw = love.draw

local function save(pixels)
  local file = assert(io.open("screenshot.png", "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
  love.event.quit()
end

function love.draw()
  draw()
  love.graphics.captureScreenshot(save)
end
